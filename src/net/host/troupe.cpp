#include "host/troupe.hpp"

#include "component_access.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace limner::net {
namespace {

// In samples: enough for a stall's worth of inputs at 240 a second, or of offers.
constexpr std::size_t longestPath = 160;
constexpr std::size_t longestClaimedPath = 16;
/// Pixels. A longer move that a judge makes is to a place, and not a push.
constexpr double longestPush = 64;
/// Pixels past the edge of sight that an actor must go before it is dropped, so that one on the edge does not flicker.
constexpr double lingering = 64;

/// A component's own note of its entry.
struct Membership {
    ActorId id = 0;
};

/// A box round all that it may draw.
Extent reachOf(const Figure& figure) {
    if (figure.has(Figure::everywhereFlag)) return {-Extent::far, -Extent::far, Extent::far, Extent::far};
    const auto pixels = [&](field::Index index) { return figure.numbers[index] / Figure::perPixel; };
    const Rect box{pixels(field::X), pixels(field::Y), pixels(field::Width), pixels(field::Height)};
    const double reach = (std::abs(box.width) + std::abs(box.height)) / 2;
    return Extent::around(box.center(), {reach, reach});
}

} // namespace

void Troupe::Entry::capture() {
    if (component) live.capture(*component, *shared, bodyOf != 0);
}

void Troupe::Entry::extendPath(double time) {
    if (path.size() >= (claimed ? longestClaimedPath : longestPath)) path.pop_back();
    path.push_back({time, live.numbers});
}

Numbers Troupe::Entry::paced() {
    if (!playout || path.empty()) return live.numbers;
    const double time = playout->position();
    const auto next =
        std::partition_point(path.begin() + 1, path.end(), [time](const Sample& s) { return s.time <= time; });
    path.erase(path.begin(), next - 1);
    // With no more to play, what the room itself has done to it since must show too.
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

Troupe::Entry* Troupe::find(ActorId id) const {
    const auto found =
        std::partition_point(entries_.begin(), entries_.end(), [id](const auto& e) { return e->id < id; });
    return found != entries_.end() && (*found)->id == id ? found->get() : nullptr;
}

Troupe::Entry& Troupe::add() {
    Entry& entry = *entries_.emplace_back(std::make_unique<Entry>());
    entry.id = ++lastId_;
    return entry;
}

ActorId Troupe::share(Component& component) {
    ActorId& id = component.data<Membership>().id;
    if (const Entry* entry = find(id); entry && entry->component.get() == &component) return id;
    Entry& entry = add();
    entry.component = component;
    entry.shared = &shared(component);
    entry.shared->id = static_cast<std::uint32_t>(entry.id);
    entry.shared->owner = 0;
    return id = entry.id;
}

PlayerId Troupe::embody(ActorId id, PlayerId player, const Playout* playout) {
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

void Troupe::release(ActorId id, PlayerId player) {
    if (const Entry* entry = find(id); entry && entry->bodyOf == player) embody(id, 0, nullptr);
}

void Troupe::noteStep(ActorId id, double time) {
    Entry* entry = find(id);
    if (!entry || !entry->component) return;
    // Each input closes a tick of its own, or several together would look like a jump.
    constexpr double jumpLength = 32;
    ComponentAccess::endMotion(*entry->component, jumpLength, false);
    if (ComponentAccess::leapt(*entry->component)) entry->live.countJump();
    if (!entry->playout) return;
    entry->capture();
    entry->extendPath(time);
}

void Troupe::noteTick() {
    for (const auto& entry : entries_)
        if (const Component* c = entry->component.get(); c && c->world() && ComponentAccess::leapt(*c))
            entry->live.countJump();
}

ActorId Troupe::adopt(const Playout& playout) {
    Entry& entry = add();
    entry.claimed = true;
    entry.playout = &playout;
    return entry.id;
}

void Troupe::noteClaim(ActorId id, const Figure& figure, double time) {
    Entry& entry = *find(id);
    entry.live = figure;
    entry.extendPath(time);
}

void Troupe::dismiss(ActorId id) {
    find(id)->dismissed = true;
}

void Troupe::dismissAll(const Playout& playout) {
    for (const auto& entry : entries_)
        if (entry->playout == &playout) entry->claimed = false;
}

void Troupe::publish() {
    ++snapshots_;
    std::erase_if(entries_, [](const auto& entry) {
        return entry->claimed ? entry->dismissed && entry->published && entry->path.size() == 1 : !entry->component;
    });

    extents_.clear();
    grid_.reset(512, entries_.size());
    for (const auto& entry : entries_) {
        entry->capture();
        Figure figure{entry->paced(), entry->live.text};
        figure.stepFrom(entry->published ? entry->shown.numbers : figure.numbers);
        entry->change.clear();
        entry->whole.clear();
        if (entry->published) encodeChange(entry->shown, figure, entry->change);
        entry->past[snapshots_ % remembered] = {Pose::of(figure.numbers), figure.has(Figure::hiddenFlag)};
        extents_.push_back(reachOf(figure));
        grid_.set(extents_.size() - 1, extents_.back());
        entry->shown = std::move(figure);
        entry->published = true;
    }
}

void Troupe::listSighted(const Outlook& outlook) {
    constexpr Extent everything{-Extent::far, -Extent::far, Extent::far, Extent::far};
    const Extent area = outlook.area.value_or(everything);
    places_.clear();
    grid_.forTouching(area.grown(lingering), [this](std::uint32_t place) { places_.push_back(place); });
    // Its body is shown a little late, so after a jump it may be out of its own sight.
    const auto body =
        std::partition_point(entries_.begin(), entries_.end(), [&](const auto& e) { return e->id < outlook.body; });
    if (body != entries_.end() && (*body)->id == outlook.body && (*body)->published)
        places_.push_back(body - entries_.begin());
    std::sort(places_.begin(), places_.end());
    places_.erase(std::unique(places_.begin(), places_.end()), places_.end());

    sighted_.clear();
    for (const std::uint32_t place : places_) {
        Entry& entry = *entries_[place];
        if (!entry.claimed || static_cast<PlayerId>(entry.live.numbers[field::Owner]) != outlook.player)
            sighted_.push_back({entry.id, &entry, entry.id == outlook.body || extents_[place].touches(area)});
    }
}

void Troupe::show(Outlook& outlook, bool fresh, std::string& bytes) {
    listSighted(outlook);
    CastWriter writer(bytes);
    known_.clear();
    forEachOfBoth(outlook.known, sighted_, [&](const Outlook::Known* known, const Sighted* sighted) {
        if (!sighted && !fresh) writer.removed(known->id);
        if (!sighted || !(known || sighted->near)) return;
        Entry& entry = *sighted->entry;
        known_.push_back(known ? *known : Outlook::Known{entry.id, snapshots_});
        if (known && !fresh) return writer.kept(entry.id, entry.change);
        if (entry.whole.empty()) encodeChange({}, entry.shown, entry.whole);
        writer.added(entry.id, entry.whole);
    });
    outlook.known = known_;
}

void Troupe::rewind(const Outlook& outlook, std::optional<double> age,
                    const std::function<void(const Group<>&)>& judge) {
    if (rewinding_ > 0) return report("rewind() did nothing: it was called from inside another");
    const InProgress rewinding(rewinding_);
    struct Moved {
        Ref<> component;
        Place now, then;
    };
    std::vector<Moved> moved;
    const auto put = [](Component& c, const Place& place) {
        c.x = place.at.x;
        c.y = place.at.y;
        c.angle = place.angle;
    };

    const double back = std::clamp(age.value_or(0), 0.0, remembered - 1.0);
    const std::uint64_t from = snapshots_ - std::min(static_cast<std::uint64_t>(std::ceil(back)), snapshots_);
    const std::uint64_t to = std::min(from + 1, snapshots_);
    for (const Outlook::Known& known : outlook.known) {
        const Entry* entry = known.id != outlook.body && known.since <= from ? find(known.id) : nullptr;
        Component* c = entry ? entry->component.get() : nullptr;
        if (!c || (age ? entry->past[from % remembered].hidden : c->hidden)) continue;
        seen_.add(*c);
        if (!age) continue;
        const Place then = Place::between(entry->past[from % remembered].pose, entry->past[to % remembered].pose,
                                          std::ceil(back) - back);
        moved.push_back({*c, {{c->x, c->y}, c->angle}, then});
        put(*c, then);
    }

    const auto restore = [&] {
        seen_.clear();
        for (const auto& [c, now, then] : moved) {
            if (!c) continue;
            const Point at{c->x, c->y};
            const Point push = at - then.at;
            const bool teleported = push != Point{} && !ComponentAccess::movedSinceClosing(*c, 0);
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
