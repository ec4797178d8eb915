#include <limner/net/client.hpp>

#include "cameras.hpp"
#include "client/owned_components.hpp"
#include "client/predictor.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

namespace limner::net {

struct Client::Impl final : Session::Listener {
    Impl(Client& owner, World& home, ClientOptions options, std::unique_ptr<Network> network)
        : handlers{&owner}, world(home),
          session(std::make_unique<Session>(std::move(options), std::move(network), home.internals().tickRate)) {}

    void statusChanged(Status status) override { handlers.call(&Client::onStatus, status); }
    void joined(const Player& player) override { handlers.call(&Client::onJoin, player); }
    void left(const Player& player) override { handlers.call(&Client::onLeave, player); }
    void chatted(const Player& from, std::string_view text) override { handlers.call(&Client::onChat, from, text); }
    void received(const Message& message) override { handlers.call(&Client::onMessage, message); }
    void valueChanged(std::string_view key, std::string_view value) override {
        handlers.call(&Client::onValue, key, value);
    }
    void passedOn(EntityId id) override;
    void reseated() override;
    void show(const EntityView& view) override;
    void hide(EntityId id) override;

    /// False once a handler has destroyed the client or its world.
    bool isAlive() const { return handlers.client && replicas.hasWorld(); }
    void update(std::span<const Controls> controls);
    void inherit(EntityId id);
    void settleInheritance();
    void switchNetwork();
    void updateFigures() const;

    Handlers handlers;
    World& world;
    std::unique_ptr<Session> session;
    std::unique_ptr<Network> nextNetwork; // from playAlone() during an update
    Replicas replicas{world, handlers};
    PredictedShots shots{replicas, handlers};
    Predictor predictor{world, replicas, shots};
    OwnedComponents owned;
    std::vector<EntityId> offers;
    int updating = 0;
    bool isAlone = false;
    bool mustClear = false;  // it has left its room
    bool isReseated = false; // and has yet to learn who else is there
};

void Client::Impl::show(const EntityView& view) {
    if (!replicas.hasWorld()) return;
    if (const EntityId audience = view.id >> audienceShift; audience != 0) {
        const EntityId id = view.id ^ audience << audienceShift;
        if (!predictor.moves(id)) replicas.showHiddenFields(id, static_cast<Audience>(audience), view.state.named);
        return;
    }
    const EntityState& state = view.state;
    const bool isOwn = session->placeOf(state.numbers[field::Owner]).has_value();
    if (!isOwn || !state.has(EntityState::bodyFlag)) predictor.release(view.id);
    replicas.show(view, *session,
                  isOwn && (state.has(EntityState::shotFlag) ? shots.merge(view) : predictor.moves(view.id)));
    if (isOwn && state.has(EntityState::offeredFlag)) offers.push_back(view.id);
}

void Client::Impl::hide(EntityId id) {
    const EntityId audience = id >> audienceShift;
    if (audience == 0) return replicas.hide(id);
    id ^= audience << audienceShift;
    if (!predictor.moves(id)) replicas.showHiddenFields(id, static_cast<Audience>(audience), {});
}

void Client::Impl::inherit(EntityId id) {
    Component* c = replicas.find(id);
    if (!c || !isAlive() || !handlers.client->onInherit) return;
    replicas.giveUp(id);
    owned.add(*c, world.frameNo(), id);
    handlers.call(&Client::onInherit, *c);
}

void Client::Impl::passedOn(EntityId id) {
    if (Component* c = owned.find(id)) handlers.call(&Client::onVanish, *c);
    if (Component* c = owned.find(id)) c->destroy();
}

void Client::Impl::reseated() {
    owned.forgetClaims();
    isReseated = true;
}

void Client::Impl::settleInheritance() {
    // If others stayed in the room while this client's seat lapsed, what passes on is theirs by now.
    if (session->status() == Status::Connected && std::exchange(isReseated, false) && !session->isHost()) {
        owned.forEach([this](Component& c) {
            if (shared(c).passesOn) passedOn(shared(c).id);
        });
    }
    for (const EntityId id : std::exchange(offers, {})) inherit(id);
}

void Client::Impl::switchNetwork() {
    const ClientOptions& options = session->options();
    auto next = std::make_unique<Session>(ClientOptions{.game = options.game, .name = options.name},
                                          std::move(nextNetwork), world.internals().tickRate);
    next->takeOver(*session);
    session = std::move(next);
    mustClear = true;
}

// Once the client is closed or alone its figures go stale, so the game is no longer online, and a menu may pause it.
void Client::Impl::updateFigures() const {
    std::optional<NetworkStats>& figures = world.internals().network;
    const Traffic stats = handlers.client->traffic();
    const Status status = isAlone ? Status::Closed : session->status();
    if (status == Status::Closed && figures && !figures->connected) return;
    figures = {world.frameNo(),  status == Status::Connected,        session->ping(),
               stats.delay,      static_cast<double>(stats.bytesIn), static_cast<double>(stats.bytesOut),
               stats.corrections};
}

void Client::Impl::update(std::span<const Controls> controls) {
    const auto clear = [this] {
        predictor.releaseAll();
        shots.clear();
        replicas.hideAll();
    };
    if (nextNetwork) switchNetwork();
    if (mustClear && session->status() != Status::Closed) clear();
    mustClear = mustClear && session->status() == Status::Closed;

    replicas.solidMoves.clear();
    session->setTickRate(world.internals().tickRate);
    session->receive(*this);
    if (mustClear && isAlive()) clear();
    replicas.announce();
    if (!isAlive()) return;
    updateFigures();
    settleInheritance();
    if (!isAlive()) return;

    shots.dropRefused(session->confirmedInputs(), world.deltaTime());
    if (!isAlive()) return;
    const Predictor::Steer steer = handlers.client->steer; // a copy, since it may replace itself or destroy the client
    const std::uint32_t digest = predictor.tick(*session, controls, steer);
    if (isAlive() && handlers.client->onCue) owned.forEach([this](Component& c) { replicas.noteChange(c); });
    replicas.announce();
    if (isAlive()) session->send(owned.capture(session->id(), world.frameNo()), viewOfAll(world), digest);
}

Client::Client(World& world, ClientOptions options, std::unique_ptr<Network> network)
    : impl_(std::make_shared<Impl>(*this, world, std::move(options), std::move(network))) {}

Client::~Client() {
    impl_->handlers.client = nullptr;
    impl_->session->leave();
}

void Client::updateAll(std::span<const Controls> controls) {
    const std::shared_ptr<Impl> alive = impl_;
    Impl& self = *alive;
    if (self.updating > 0) return report("a client's update() did nothing: it was called from one of its handlers");
    const InProgress updating(self.updating);
    if (self.replicas.hasWorld()) return self.update(controls);
    self.session->leave();
    report("a client's update() did nothing: its world has been destroyed");
}

void Client::update(const Controls& controls) {
    updateAll({&controls, 1});
}

void Client::update() {
    if (!impl_->replicas.hasWorld()) return update({});
    World& world = impl_->world;
    update(Controls::read(world, body() ? body()->center() : pointerCamera(world, world.mouse.screen).view().center()));
}

void Client::switchTo(std::unique_ptr<Network> local) {
    if (!impl_->replicas.hasWorld()) return;
    impl_->session->leave();
    impl_->nextNetwork = std::move(local);
    impl_->isAlone = true;
    if (impl_->updating == 0) impl_->switchNetwork();
}

void Client::leave() {
    impl_->nextNetwork.reset();
    impl_->mustClear = true;
    impl_->session->leave();
}

Shared& Client::share(Component& component, int kind) {
    Shared& what = shared(component);
    what.kind = kind;
    if (!impl_->replicas.hasWorld()) return what;
    impl_->owned.add(component, impl_->world.frameNo());
    what.owner = impl_->session->id();
    return what;
}

Traffic Client::traffic() const {
    Traffic traffic = impl_->session->traffic();
    traffic.corrections = impl_->predictor.corrections();
    return traffic;
}

double Client::roomTick() const {
    const double rate = impl_->replicas.hasWorld() ? impl_->world.internals().tickRate : 0;
    return impl_->session->timeline().arrivingTick() + ping() / 1000 * rate;
}

Component* Client::body() const {
    return me() ? me()->body.get() : nullptr;
}

std::vector<PlayerId> Client::localPlayers() const {
    std::vector<PlayerId> ids(impl_->session->places());
    for (std::size_t place = 0; place < ids.size(); ++place)
        if (const Player* seated = player(impl_->session->playerAt(place))) ids[place] = seated->id;
    return ids;
}

void Client::readStored(std::string_view key, PlayerId player, Storage::OnValue done) {
    impl_->session->query({.key = std::string(key)}, player,
                          [alive = &impl_->handlers, done = std::move(done)](const StorageResult& result) {
                              if (alive->client && done) done({result.error, result.text});
                          });
}

void Client::readRanking(std::string_view board, const RankingOptions& options, Storage::OnRanking done) {
    impl_->session->query(StorageRequest::forRanking(board, options), 0,
                          [alive = &impl_->handlers, done = std::move(done)](const StorageResult& result) {
                              if (alive->client && done)
                                  done(result.error.empty() ? result.ranking : Ranking{.error = result.error});
                          });
}

// clang-format off
Session& Client::internals() const { return *impl_->session; }
bool Client::isAlone() const { return impl_->isAlone; }
Status Client::status() const { return impl_->session->status(); }
const std::string& Client::problem() const { return impl_->session->problem(); }
double Client::ping() const { return impl_->session->ping(); }
double Client::shownTick() const { return impl_->session->timeline().shownTick(); }
const std::string& Client::room() const { return impl_->session->room(); }
const std::string& Client::code() const { return impl_->session->code(); }
const std::string& Client::identity() const { return impl_->session->identity(); }
const std::string& Client::guestKey() const { return impl_->session->guestKey(); }
void Client::setToken(std::string_view token) { impl_->session->setToken(token); }
const std::vector<Player>& Client::players() const { return impl_->session->players(); }
const Player* Client::player(PlayerId id) const { return impl_->session->player(id); }
const Player* Client::me() const { return player(impl_->session->id()); }
const Group<>& Client::seen() const { return impl_->replicas.seen; }
int Client::addPlayer(std::string_view name) { return impl_->session->addPlayer(name); }
void Client::removePlayer(int place) { impl_->session->removePlayer(place); }
void Client::chat(std::string_view text) { impl_->session->chat(text); }
void Client::rename(std::string_view name) { impl_->session->rename(name); }
void Client::send(const Message& message) { impl_->session->send(message); }
std::string_view Client::value(std::string_view key) const { return impl_->session->value(key); }
void Client::set(std::string_view key, std::string_view value) { impl_->session->set(key, value); }
bool Client::isHost() const { return impl_->session->isHost(); }
// clang-format on

} // namespace limner::net
