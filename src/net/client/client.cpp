#include <limner/net/client.hpp>

#include "client/predictor.hpp"
#include "client/session.hpp"
#include "component_access.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <map>

namespace limner::net {

struct Client::Impl final : Session::Listener {
    /// What stands here for one of the room's actors.
    struct Mirror {
        Ref<> component;
        PlayerId bodyOf = 0;
    };
    /// One of the game's own components that it shares.
    struct Owned {
        Ref<> component;
        std::uint64_t since; // the tick in which it was shared
        Actor actor;
    };

    Impl(Client& owner, World& home, ClientOptions options, std::unique_ptr<Network> network)
        : client(&owner), world(home), session(std::move(options), std::move(network), home.internals().tickRate),
          seen(home) {}

    ~Impl() {
        for (const auto& [id, mirror] : mirrors)
            if (mirror.component) mirror.component->destroy();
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
    void show(const Sighting& sighting) override;
    void hide(ActorId id) override;

    Component& make(const Sighting& sighting);
    void cast(ActorId id, Mirror& mirror, PlayerId bodyOf);
    std::uint32_t predict(const Controls& controls);
    const Cast& captureOwned();

    Client* client; // null once it has ended
    World& world;
    Session session;
    Predictor predictor;
    std::map<ActorId, Mirror> mirrors;
    ActorId ownBody = 0;
    Group<> seen;
    std::vector<Owned> owned;
    Cast ownedCast;
    std::uint32_t lastKey = 0;
    int updating = 0;
};

Component& Client::Impl::make(const Sighting& sighting) {
    if (!client || !client->make) return world.spawn();
    ComponentFields fields;
    Shared what;
    sighting.dress(fields, what, true);
    return decltype(Client::make){client->make}(what);
}

/// Notes whose body a mirror is, if anybody's.
void Client::Impl::cast(ActorId id, Mirror& mirror, PlayerId bodyOf) {
    if (Player* former = mirror.bodyOf != bodyOf ? session.player(mirror.bodyOf) : nullptr;
        former && former->body.get() == mirror.component.get())
        former->body = {};
    mirror.bodyOf = bodyOf;
    if (Player* player = session.player(bodyOf); player && player->body.get() != mirror.component.get())
        player->body = mirror.component;

    const bool own = bodyOf != 0 && bodyOf == session.id();
    if (own) ownBody = id;
    if (!own && ownBody == id) ownBody = 0;
    if (!own && predictor.moves(id)) predictor.letGo();
}

void Client::Impl::show(const Sighting& sighting) {
    const auto [found, isNew] = mirrors.try_emplace(sighting.id);
    Mirror& mirror = found->second;
    if (!isNew && !mirror.component && sighting.id == ownBody) {
        // A player cannot do without its body, whatever has been predicted for it.
        mirrors.erase(found);
        return show({sighting.id, sighting.figure, sighting.place, true, ~FieldMask{0}});
    }
    if (isNew) mirror.component = make(sighting);
    if (!mirror.component) return; // the game has destroyed it
    Component& c = *mirror.component;
    const Figure& figure = sighting.figure;
    cast(sighting.id, mirror, figure.has(Figure::bodyFlag) ? figure.numbers[field::Owner] : 0);

    if (predictor.moves(sighting.id)) {
        figure.dress(c, shared(c), sighting.changed & ~Figure::predictedFields);
    } else {
        sighting.dress(c, shared(c), !client || client->trustLooks);
        if (sighting.jumped()) c.jumped();
    }
    if (const bool target = !figure.has(Figure::hiddenFlag) && sighting.id != ownBody; target != seen.has(c))
        target ? seen.add(c) : seen.remove(c);
    if (isNew) call(&Client::onAppear, c);
}

void Client::Impl::hide(ActorId id) {
    const auto node = mirrors.extract(id);
    if (!node) return;
    const Ref<>& component = node.mapped().component;
    if (component) call(&Client::onVanish, *component);
    if (component) component->destroy();
}

std::uint32_t Client::Impl::predict(const Controls& controls) {
    if (!client->steer) predictor.letGo();
    predictor.begin();
    const std::optional<Verdict> verdict = session.takeVerdict();
    if (Component* body = client->body(); body && client->steer && verdict && verdict->actor == ownBody)
        predictor.reconcile(*body, *verdict, session.unconfirmed(), client->steer);
    // A relay's players have no bodies to steer.
    if (const auto exact = ownBody != 0 || !session.isTrusted() ? session.steer(controls) : std::nullopt)
        predictor.step(*exact, client->steer);
    return client->steer ? predictor.end(world.deltaTime()) : notPredicting;
}

const Cast& Client::Impl::captureOwned() {
    std::erase_if(owned, [](const Owned& each) { return !each.component; });
    ownedCast.clear();
    for (auto& [component, since, actor] : owned) {
        Component& c = *component;
        shared(c).owner = session.id();
        if (since == world.frameNo()) continue; // its first tick will count as a jump
        constexpr double longestNudge = 32;
        if (c.world() && (ComponentAccess::leapt(c) || ComponentAccess::movedSinceClosing(c, longestNudge)))
            actor.figure.countJump();
        actor.figure.capture(c, shared(c), false);
        ownedCast.push_back(actor);
    }
    return ownedCast;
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
    self.session.receive(self);
    if (!self.client) return;
    const Traffic figures = traffic();
    self.world.internals().network = {
        self.world.frameNo(), status() == Status::Connected,        ping(),
        figures.delay,        static_cast<double>(figures.bytesIn), static_cast<double>(figures.bytesOut),
        figures.corrections};
    const std::uint32_t digest = self.predict(controls);
    self.session.send(self.captureOwned(), self.world.camera.view(), digest);
}

void Client::update() {
    update(Controls::read(impl_->world, body() ? body()->center() : impl_->world.camera.view().center()));
}

Shared& Client::share(Component& component, int kind) {
    Impl& self = *impl_;
    Shared& what = shared(component);
    what.kind = kind;
    if (std::none_of(self.owned.begin(), self.owned.end(),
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
void Client::leave() { impl_->session.leave(); }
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
