#include <limner/net/client.hpp>

#include "cameras.hpp"
#include "client/predictor.hpp"
#include "client/session.hpp"
#include "component_access.hpp"
#include "members.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <map>

namespace limner::net {

struct Client::Impl final : Session::Listener {
    /// The local component for one of the room's entities.
    struct Replica {
        Ref<> component;
        PlayerId bodyOf = 0;
    };
    /// One of the game's own components, which this client shares.
    struct Owned {
        Ref<> component;
        std::uint64_t since; // the tick in which it was shared
        Entity entity;
    };

    Impl(Client& owner, World& home, ClientOptions options, std::unique_ptr<Network> network)
        : client(&owner), world(home), session(std::move(options), std::move(network), home.internals().tickRate),
          seen(home) {}

    ~Impl() {
        for (const auto& [id, replica] : replicas)
            if (replica.component) replica.component->destroy();
    }

    /// Calls a copy, since a handler may replace itself or end the client.
    template <class Handler, class... Arguments>
    void call(Handler Client::* handler, Arguments&&... arguments) const {
        if (client && client->*handler) Handler{client->*handler}(std::forward<Arguments>(arguments)...);
    }

    void statusChanged(Status status) override { call(&Client::onStatus, status); }
    void joined(const Player& player) override { call(&Client::onJoin, player); }
    void left(const Player& player) override { call(&Client::onLeave, player); }
    void chatted(const Player& from, std::string_view text) override { call(&Client::onChat, from, text); }
    void received(const Message& message) override { call(&Client::onMessage, message); }
    void valueChanged(std::string_view key, std::string_view value) override { call(&Client::onValue, key, value); }
    void show(const EntityView& view) override;
    void hide(EntityId id) override;

    /// False once the world has been destroyed, which a script may do before it drops the client.
    bool hasWorld() const { return seen.internals()->world != nullptr; }
    /// False once a handler has destroyed the client or its world.
    bool isAlive() const { return client && hasWorld(); }
    Component& make(const EntityView& view);
    void assignBody(EntityId id, Replica& replica, PlayerId bodyOf);
    std::uint32_t predict(const Controls& controls);
    const EntityList& captureOwned();

    Client* client; // null once the Client is destroyed
    World& world;
    Session session;
    Predictor predictor;
    std::map<EntityId, Replica> replicas;
    EntityId ownBody = 0;
    Group<> seen;
    std::vector<Owned> owned;
    EntityList ownedList;
    std::uint32_t lastKey = 0;
    int updating = 0;
    bool hasLeft = false;
};

Component& Client::Impl::make(const EntityView& view) {
    if (!client || !client->make) return world.spawn();
    ComponentFields fields;
    Shared what;
    view.applyTo(fields, what, true);
    return decltype(Client::make){client->make}(what);
}

/// Records which player, if any, has this replica as its body.
void Client::Impl::assignBody(EntityId id, Replica& replica, PlayerId bodyOf) {
    if (Player* former = replica.bodyOf != bodyOf ? session.player(replica.bodyOf) : nullptr;
        former && former->body.get() == replica.component.get())
        former->body = {};
    replica.bodyOf = bodyOf;
    if (Player* player = session.player(bodyOf); player && player->body.get() != replica.component.get())
        player->body = replica.component;

    const bool own = bodyOf != 0 && bodyOf == session.id();
    if (own) ownBody = id;
    if (!own && ownBody == id) ownBody = 0;
    if (!own && predictor.moves(id)) predictor.release();
}

void Client::Impl::show(const EntityView& view) {
    if (!hasWorld()) return;
    const auto [found, isNew] = replicas.try_emplace(view.id);
    Replica& replica = found->second;
    if (!isNew && !replica.component && view.id == ownBody) {
        // The player needs a body, so one that the game has destroyed is made again.
        replicas.erase(found);
        return show({view.id, view.state, view.place, true, ~FieldMask{0}});
    }
    if (isNew) replica.component = make(view);
    if (!replica.component || !hasWorld()) return; // the game has destroyed it
    Component& c = *replica.component;
    const EntityState& state = view.state;
    assignBody(view.id, replica, state.has(EntityState::bodyFlag) ? state.numbers[field::Owner] : 0);

    if (predictor.moves(view.id)) {
        state.applyTo(c, shared(c), view.changed & ~EntityState::predictedFields);
    } else {
        view.applyTo(c, shared(c), !client || client->trustLooks);
        if (view.teleported()) c.jumped();
    }
    if (const bool target = !state.has(EntityState::hiddenFlag) && view.id != ownBody; target != seen.has(c))
        target ? seen.add(c) : seen.remove(c);
    if (isNew) call(&Client::onAppear, c);
}

void Client::Impl::hide(EntityId id) {
    const auto node = replicas.extract(id);
    if (!node) return;
    const Ref<>& component = node.mapped().component;
    if (component) call(&Client::onVanish, *component);
    if (component) component->destroy();
}

std::uint32_t Client::Impl::predict(const Controls& controls) {
    const Predictor::Steer steer = client->steer; // a copy, since it may replace itself or destroy the client
    if (!steer) predictor.release();
    predictor.begin();
    const std::optional<Correction> correction = session.takeCorrection();
    if (Component* body = client->body(); body && steer && correction && correction->entity == ownBody)
        predictor.reconcile(*body, *correction, session.unconfirmed(), steer);
    // A relay's players have no bodies to steer.
    if (const auto exact = ownBody != 0 || !session.isTrusted() ? session.steer(controls) : std::nullopt)
        predictor.step(*exact, steer);
    return steer && hasWorld() ? predictor.end(world.deltaTime()) : notPredicting;
}

const EntityList& Client::Impl::captureOwned() {
    std::erase_if(owned, [](const Owned& each) { return !each.component; });
    ownedList.clear();
    for (auto& [component, since, entity] : owned) {
        Component& c = *component;
        shared(c).owner = session.id();
        if (since == world.frameNo()) continue; // its first tick would count as a teleport
        constexpr double longestNudge = 32;
        if (c.world() && (ComponentAccess::teleported(c) || ComponentAccess::movedSinceEndMotion(c, longestNudge)))
            entity.state.countTeleport();
        entity.state.capture(c, shared(c), false);
        ownedList.push_back(entity);
    }
    return ownedList;
}

Client::Client(World& world, ClientOptions options, std::unique_ptr<Network> network)
    : impl_(std::make_shared<Impl>(*this, world, std::move(options), std::move(network))) {}

Client::~Client() {
    impl_->client = nullptr;
    impl_->session.leave();
}

void Client::update(const Controls& controls) {
    const std::shared_ptr<Impl> alive = impl_;
    Impl& self = *alive;
    if (self.updating > 0) return report("a client's update() did nothing: it was called from one of its handlers");
    const InProgress updating(self.updating);
    if (!self.hasWorld()) {
        self.session.leave();
        return report("a client's update() did nothing: its world has been destroyed");
    }
    self.session.setTickRate(self.world.internals().tickRate);
    self.session.receive(self);
    while (self.hasLeft && self.isAlive() && !self.replicas.empty()) self.hide(self.replicas.begin()->first);
    if (!self.isAlive()) return;
    // Once the client is closed its figures go stale, so the game is no longer online, and a menu may pause it.
    std::optional<NetworkStats>& figures = self.world.internals().network;
    const Traffic stats = traffic();
    if (status() != Status::Closed || !figures || figures->connected)
        figures = {self.world.frameNo(), status() == Status::Connected,      ping(),
                   stats.delay,          static_cast<double>(stats.bytesIn), static_cast<double>(stats.bytesOut),
                   stats.corrections};
    const std::uint32_t digest = self.predict(controls);
    if (self.isAlive()) self.session.send(self.captureOwned(), viewOfAll(self.world), digest);
}

void Client::update() {
    if (!impl_->hasWorld()) return update({});
    World& world = impl_->world;
    update(Controls::read(world, body() ? body()->center() : pointerCamera(world, world.mouse.screen).view().center()));
}

Shared& Client::share(Component& component, int kind) {
    Impl& self = *impl_;
    Shared& what = shared(component);
    what.kind = kind;
    if (self.hasWorld() && std::none_of(self.owned.begin(), self.owned.end(),
                                        [&](const Impl::Owned& each) { return each.component.get() == &component; })) {
        what.id = ++self.lastKey;
        what.owner = self.session.id();
        self.owned.push_back({component, self.world.frameNo(), {what.id, {}}});
    }
    return what;
}

Traffic Client::traffic() const {
    Traffic traffic = impl_->session.traffic();
    traffic.corrections = impl_->predictor.corrections();
    return traffic;
}

Component* Client::body() const {
    return me() ? me()->body.get() : nullptr;
}

// clang-format off
Session& Client::internals() const { return impl_->session; }
void Client::leave() { impl_->hasLeft = true; impl_->session.leave(); }
Status Client::status() const { return impl_->session.status(); }
const std::string& Client::problem() const { return impl_->session.problem(); }
double Client::ping() const { return impl_->session.ping(); }
const std::string& Client::room() const { return impl_->session.room(); }
const std::string& Client::code() const { return impl_->session.code(); }
const std::string& Client::identity() const { return impl_->session.identity(); }
const std::string& Client::guestKey() const { return impl_->session.guestKey(); }
void Client::setToken(std::string_view token) { impl_->session.setToken(token); }
const std::vector<Player>& Client::players() const { return impl_->session.players(); }
const Player* Client::player(PlayerId id) const { return impl_->session.player(id); }
const Player* Client::me() const { return player(impl_->session.id()); }
const Group<>& Client::seen() const { return impl_->seen; }
void Client::chat(std::string_view text) { impl_->session.chat(text); }
void Client::rename(std::string_view name) { impl_->session.rename(name); }
void Client::send(const Message& message) { impl_->session.send(message); }
std::string_view Client::value(std::string_view key) const { return impl_->session.value(key); }
void Client::set(std::string_view key, std::string_view value) { impl_->session.set(key, value); }
bool Client::isHost() const { return impl_->session.isHost(); }
// clang-format on

} // namespace limner::net
