#include "client/replicas.hpp"

#include "client/fading.hpp"
#include "component_access.hpp"
#include "shots.hpp"

#include <limner/sprite.hpp>
#include <limner/world.hpp>

#include <algorithm>

namespace limner::net {
namespace {

/// What has been played for a component.
struct Played {
    Fields cues;
    std::string clip;
};

void playClip(Component& c) {
    const std::string& clip = shared(c).clip;
    if (clip == c.data<Played>().clip) return;
    c.data<Played>().clip = clip;
    auto* sprite = dynamic_cast<AnimatedSprite*>(&c);
    if (sprite && clip != sprite->currentAnim() && sprite->animations().contains(clip)) sprite->playAnimation(clip);
}

/// The names of the cues whose counts have grown. A count that a correction has lowered is taken as it is.
std::vector<std::string> takeCues(Component& c) {
    constexpr int mostAtOnce = 4;
    Fields& played = c.data<Played>().cues;
    const Fields& fields = shared(c).fields;
    std::vector<std::string> due;
    for (std::size_t i = played.all().size(); i-- > 0;)
        if (!fields.find(played.all()[i].name)) played.remove(std::string(played.all()[i].name));
    for (const auto& [name, value] : fields.all()) {
        if (name[0] != cueMark) continue;
        const double count = fields.number(name);
        for (int n = 0; n < mostAtOnce && played.number(name) + n < count; ++n) due.push_back(name.substr(1));
        played.set(name, count);
    }
    return due;
}

} // namespace

Replicas::~Replicas() {
    for (const auto& [id, replica] : replicas_)
        if (replica.component) replica.component->destroy();
}

bool Replicas::trustsLooks() const {
    return !handlers_.client || handlers_.client->trustLooks;
}

Component& Replicas::make(const Shared& what) {
    const Client* client = handlers_.client;
    return client && client->make ? decltype(Client::make){client->make}(what) : world_.spawn();
}

Component* Replicas::find(EntityId id) const {
    const auto found = replicas_.find(id);
    return found == replicas_.end() ? nullptr : found->second.component.get();
}

void Replicas::assignBody(Replica& replica, PlayerId bodyOf, Session& session) {
    if (Player* former = replica.bodyOf != bodyOf ? session.player(replica.bodyOf) : nullptr;
        former && former->body.get() == replica.component.get())
        former->body = {};
    replica.bodyOf = bodyOf;
    if (Player* player = session.player(bodyOf); player && player->body.get() != replica.component.get())
        player->body = replica.component;
}

void Replicas::show(const EntityView& view, Session& session, bool isPredicted) {
    const EntityState& state = view.state;
    const PlayerId bodyOf = state.has(EntityState::bodyFlag) ? state.numbers[field::Owner] : 0;
    const auto [found, isNew] = replicas_.try_emplace(view.id);
    Replica& replica = found->second;
    if (!isNew && !replica.component && session.placeOf(bodyOf)) {
        // A player needs a body, so one that the game has destroyed is made again.
        replicas_.erase(found);
        return show({view.id, state, view.place, view.speed, true, ~FieldMask{0}}, session, false);
    }
    if (isNew) {
        ComponentFields fields;
        Shared what;
        view.applyTo(fields, what, true);
        replica.component = make(what);
        replica.pose = view.place;
    }
    if (!replica.component || !hasWorld()) return; // the game has destroyed it
    Component& c = *replica.component;
    assignBody(replica, bodyOf, session);

    const bool trustLooks = trustsLooks();
    if (!isPredicted) {
        view.applyTo(c, shared(c), trustLooks);
        place(replica, view);
    } else if (bodyOf != 0 || trustLooks) {
        state.applyTo(c, shared(c), view.changed & ~(bodyOf != 0 ? EntityState::predictedFields : 0));
    }
    if (const bool target = !state.has(EntityState::hiddenFlag) && (bodyOf == 0 || bodyOf != session.id());
        target != seen.has(c))
        target ? seen.add(c) : seen.remove(c);
    if (isNew && state.has(EntityState::shotFlag)) markAsShot(c);
    if (isNew || (view.changed & (1U << field::Named | 1U << field::Clip)) != 0) noteChange(c, isNew);
}

void Replicas::place(Replica& replica, const EntityView& view) {
    Component& c = *replica.component;
    const bool isScenery = !view.state.has(EntityState::bodyFlag | EntityState::shotFlag);
    ComponentAccess::setDriver(c, Driver::Snapshots);
    ComponentAccess::setSharedScenery(c, isScenery);
    replica.error = faded(replica.error, world_.deltaTime());
    c.x += replica.error.x;
    c.y += replica.error.y;
    c.speedX = view.speed.x;
    c.speedY = view.speed.y;
    if (view.teleported()) c.jumped();

    const DrawnPose before = std::exchange(replica.pose, view.place);
    if (isScenery && c.solid != Solid::No && !c.pushable && before != view.place)
        solidMoves.push_back({c, before, view.place, view.teleported()});
}

void Replicas::showHiddenFields(EntityId id, Audience audience, const Fields& fields) const {
    if (Component* c = find(id)) fieldsFor(audience, shared(*c)) = fields;
}

void Replicas::hide(EntityId id) {
    const auto node = replicas_.extract(id);
    if (!node) return;
    const Ref<>& component = node.mapped().component;
    if (component) handlers_.call(&Client::onVanish, *component);
    if (component) component->destroy();
}

void Replicas::hideAll() {
    while (!replicas_.empty()) hide(replicas_.begin()->first);
}

void Replicas::adopt(EntityId id, const Ref<>& component) {
    replicas_[id] = {component};
}

void Replicas::glideTo(EntityId id, Point place) {
    Replica& replica = replicas_[id];
    if (const Component* c = replica.component.get()) replica.error = Point{c->x, c->y} - place;
}

void Replicas::giveUp(EntityId id) {
    const Ref<> component = std::exchange(replicas_[id].component, {});
    if (!component) return;
    seen.remove(*component);
    ComponentAccess::setDriver(*component, Driver::Ticks);
    ComponentAccess::setSharedScenery(*component, false);
}

void Replicas::noteChange(Component& component, bool isNew) {
    changes_.push_back({component, isNew});
}

// By index, since a handler may note more.
void Replicas::announce() {
    for (std::size_t i = 0; i < changes_.size(); ++i) {
        const auto [component, isNew] = changes_[i];
        if (!component) continue;
        const std::vector<std::string> cues = takeCues(*component);
        if (isNew) handlers_.call(&Client::onAppear, *component);
        if (component) playClip(*component);
        for (const std::string& name : cues)
            if (component && !isNew) handlers_.call(&Client::onCue, *component, name);
    }
    changes_.clear();
}

} // namespace limner::net
