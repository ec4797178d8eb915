#include "host/replicator.hpp"

#include "component_access.hpp"
#include "host/spare_capacity.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace limner::net {
namespace {

// In samples: enough for the inputs of a stall at 240 a second, or for its uploads.
constexpr std::size_t longestPath = 160;
constexpr std::size_t longestUploadedPath = 16;
/// In pixels. A longer move during a rewind counts as a teleport, and not as a push.
constexpr double longestPush = 64;
/// Attached to a shared component, to find its entry.
struct Membership {
    EntityId id = 0;
};

} // namespace

void Replicator::Entry::capture() {
    if (component) live.capture(*component, *shared, bodyOf != 0);
}

void Replicator::Entry::extendPath(double time) {
    if (path.size() >= (clientOwned ? longestUploadedPath : longestPath)) path.pop_back();
    path.push_back({time, live.numbers});
}

Numbers Replicator::Entry::paced() {
    if (!playout || path.empty()) return live.numbers;
    const double time = playout->position();
    const auto next =
        std::partition_point(path.begin() + 1, path.end(), [time](const Sample& s) { return s.time <= time; });
    path.erase(path.begin(), next - 1);
    // When no samples are left to play, changes that the room has made since the last one must show too.
    if (path.size() == 1) return path[0].numbers = live.numbers;

    Numbers numbers = path[0].numbers;
    if (time <= path[0].time) return numbers;
    const Pose pose =
        Pose::of(numbers).towards(Pose::of(path[1].numbers), (time - path[0].time) / (path[1].time - path[0].time));
    numbers[field::X] = pose.x;
    numbers[field::Y] = pose.y;
    numbers[field::Angle] = pose.angle;
    return numbers;
}

Replicator::Entry* Replicator::find(EntityId id) const {
    const auto found = std::lower_bound(ids_.begin(), ids_.end(), id);
    return found != ids_.end() && *found == id ? entries_[found - ids_.begin()].get() : nullptr;
}

Replicator::Entry& Replicator::add() {
    Entry& entry = *entries_.emplace_back(std::make_unique<Entry>());
    entry.id = ids_.emplace_back(++lastId_);
    return entry;
}

EntityId Replicator::share(Component& component) {
    EntityId& id = component.data<Membership>().id;
    if (const Entry* entry = find(id); entry && entry->component.get() == &component) return id;
    Entry& entry = add();
    hasComponents_ = true;
    entry.component = component;
    entry.shared = &shared(component);
    entry.shared->id = static_cast<std::uint32_t>(entry.id);
    entry.shared->owner = 0;
    return id = entry.id;
}

PlayerId Replicator::assignBody(EntityId id, PlayerId player, const Playout* playout) {
    Entry* entry = find(id);
    if (!entry) return 0;
    entry->playout = playout;
    entry->path.clear();
    if (entry->component) {
        entry->shared->owner = player;
        ComponentAccess::setSteered(*entry->component, player != 0);
    }
    return std::exchange(entry->bodyOf, player);
}

void Replicator::release(EntityId id, PlayerId player) {
    if (const Entry* entry = find(id); entry && entry->bodyOf == player) assignBody(id, 0, nullptr);
}

void Replicator::recordStep(EntityId id, double time) {
    Entry* entry = find(id);
    if (!entry || !entry->component) return;
    // Each input closes a tick of its own, or several together would look like a teleport.
    constexpr double jumpLength = 32;
    ComponentAccess::endMotion(*entry->component, jumpLength, false);
    if (ComponentAccess::teleported(*entry->component)) entry->live.countTeleport();
    if (!entry->playout) return;
    entry->capture();
    entry->extendPath(time);
}

void Replicator::recordTick() {
    for (const auto& entry : entries_)
        if (const Component* c = entry->component.get(); c && c->world() && ComponentAccess::teleported(*c))
            entry->live.countTeleport();
}

EntityId Replicator::addClientEntity(const Playout& playout, Account& account, std::uint32_t source) {
    Entry& entry = add();
    entry.clientOwned = true;
    entry.source = source;
    entry.charge = account.charge(&Account::memory);
    entry.playout = &playout;
    return entry.id;
}

void Replicator::recordUpload(EntityId id, const EntityState& state, double time) {
    Entry& entry = *find(id);
    entry.live = state;
    entry.charge.set(costOf(state));
    entry.extendPath(time);
}

void Replicator::removeAfterPlayout(EntityId id) {
    find(id)->removing = true;
}

void Replicator::removeAllOf(const Playout& playout) {
    for (const auto& entry : entries_)
        if (entry->playout == &playout) entry->clientOwned = false;
}

void Replicator::publish() {
    std::erase_if(entries_, [](const auto& entry) {
        return entry->clientOwned ? entry->removing && entry->published && entry->path.size() == 1 : !entry->component;
    });

    freeSpareCapacity(entries_);
    freeSpareCapacity(ids_);
    ids_.clear();
    encoder_.begin(entries_.size());
    for (const auto& entry : entries_) {
        ids_.push_back(entry->id);
        entry->capture();
        EntityState& shown = entry->shown;
        const EntityState before = std::exchange(shown, {entry->paced(), entry->live.text});
        const bool isNew = !std::exchange(entry->published, true);
        shown.stepFrom(isNew ? shown.numbers : before.numbers);
        entry->past[encoder_.number() % remembered] = {Pose::of(shown.numbers), shown.has(EntityState::hiddenFlag)};
        encoder_.add(entry->id, isNew ? nullptr : &before, shown, entry->clientOwned ? shown.numbers[field::Owner] : 0,
                     entry->source);
    }
}

void Replicator::rewind(const InterestSet& interest, std::optional<double> age,
                        const std::function<void(const Group<>&)>& judge) {
    if (rewinding_ > 0) return report("rewind() did nothing: it was called from inside another");
    const InProgress rewinding(rewinding_);
    struct Moved {
        Ref<> component;
        DrawnPose now, then;
    };
    std::vector<Moved> moved;
    const auto put = [](Component& c, const DrawnPose& place) {
        c.x = place.at.x;
        c.y = place.at.y;
        c.angle = place.angle;
    };

    const double back = std::clamp(age.value_or(0), 0.0, remembered - 1.0);
    const std::uint64_t latest = encoder_.number();
    const std::uint64_t from = latest - std::min(static_cast<std::uint64_t>(std::ceil(back)), latest);
    const std::uint64_t to = std::min(from + 1, latest);
    for (const InterestSet::Known& known : interest.known) {
        const Entry* entry = known.id != interest.body && known.since <= from ? find(known.id) : nullptr;
        Component* c = entry ? entry->component.get() : nullptr;
        if (!c || (age ? entry->past[from % remembered].hidden : c->hidden)) continue;
        seen_.add(*c);
        if (!age) continue;
        const DrawnPose then = DrawnPose::between(entry->past[from % remembered].pose,
                                                  entry->past[to % remembered].pose, std::ceil(back) - back);
        moved.push_back({*c, {{c->x, c->y}, c->angle}, then});
        put(*c, then);
    }

    const auto restore = [&] {
        seen_.clear();
        for (const auto& [c, now, then] : moved) {
            if (!c) continue;
            const Point at{c->x, c->y};
            const Point push = at - then.at;
            const bool teleported = push != Point{} && !ComponentAccess::movedSinceEndMotion(*c, 0);
            const bool placed = teleported || std::max(std::abs(push.x), std::abs(push.y)) > longestPush;
            put(*c, {placed ? at : now.at + push, c->angle == then.angle ? now.angle : c->angle});
        }
    };
    try {
        judge(seen_);
    } catch (...) {
        restore();
        throw;
    }
    restore();
}

} // namespace limner::net
