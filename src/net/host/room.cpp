#include <limner/net/room.hpp>

#include "host/host.hpp"
#include "plain_text.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <random>
#include <utility>

namespace limner::net {
namespace {

thread_local std::optional<std::uint64_t> imposedSeed;

RoomOptions withSeed(RoomOptions options) {
    if (imposedSeed) options.seed = std::exchange(imposedSeed, std::nullopt);
    if (!options.seed) options.seed = std::random_device()();
    return options;
}

/// Reports a message that is over a limit, and returns nothing for it.
std::optional<ReliableMessage> reliableFor(const Message& message) {
    ReliableMessage reliable = ReliableMessage::of(message, message.from);
    const std::string fault = reliable.fault();
    if (fault.empty()) return reliable;
    report(fault);
    return std::nullopt;
}

} // namespace

std::shared_ptr<Room> makeRoom(const RoomMaker& make, std::optional<std::uint64_t> seed) {
    imposedSeed = seed;
    struct Reset {
        ~Reset() { imposedSeed.reset(); }
    } const reset;
    std::shared_ptr<Room> room = make ? make() : nullptr;
    if (!room) throw Error("its maker gave no room");
    return room;
}

Room::Room(const RoomOptions& options) : Room(withSeed(options), 0) {}

Room::Room(const RoomOptions& seeded, int /*tag*/)
    : World({.tickRate = seeded.tickRate, .seed = seeded.seed.value_or(0)}),
      host_(std::make_unique<Host>(*this, seeded)), storage(host_->storage()) {}

Room::~Room() = default;

void Room::join(Player& /*player*/) {}
void Room::rejoin(Player& player) {
    if (RoomMember* member = host_->roster().find(player.id)) host_->messages().resendJoinMessages(*member);
}
void Room::leave(Player& /*player*/) {}
void Room::steer(Player& /*player*/, Component& /*body*/, const Controls& /*controls*/) {}
void Room::hit(Player& /*player*/, Component& /*shot*/, Component& /*target*/) {}
void Room::update(double /*dt*/) {}
void Room::receive(Player& /*from*/, const Message& /*message*/) {}

void Room::chat(Player& from, std::string_view text) {
    host_->messages().broadcast({ReliableMessage::Chat, from.id, "", plainText(text, limit::chatLength)});
}

void Room::accept(std::string_view type, const MessageShape& shape) {
    host_->shapes().declare(type, shape);
}

Shared& Room::share(Component& component, int kind) {
    host_->replicator().share(component);
    shared(component).kind = kind;
    return shared(component);
}

void Room::rewind(const Player& player, const std::function<void(const Group<>&)>& judge) {
    if (const RoomMember* member = host_->roster().find(player.id))
        host_->bodies().rewind(*member, longestRewind, judge);
}

const std::string& Room::mode() const {
    return host_->roster().mode();
}

int Room::seats() const {
    return host_->roster().seats();
}

void Room::lock(bool locked) {
    host_->roster().lock(locked);
}

const std::string& Room::recording() const {
    return host_->recordingName;
}

std::vector<Player*> Room::players() const {
    std::vector<Player*> all;
    all.reserve(host_->roster().members().size());
    for (const auto& member : host_->roster().members()) all.push_back(member.get());
    return all;
}

Player* Room::player(PlayerId id) const {
    return host_->roster().find(id);
}

Player& Room::addBot(std::string_view name) {
    return host_->addBot(name);
}

void Room::play(Player& bot, const Controls& controls) {
    RoomMember* member = host_->roster().find(bot.id);
    if (!member || !member->bot) return report("play() did nothing: that player is not one of the room's bots");
    host_->bodies().steer(*member, Input::of(controls, 0).controls(member->controls.buttons));
}

void Room::kick(Player& player, std::string_view reason) {
    if (RoomMember* member = host_->roster().find(player.id))
        host_->kick(*member, plainText(reason, limit::chatLength));
}

void Room::send(const Player& to, const Message& message) {
    RoomMember* member = host_->roster().find(to.id);
    if (member) host_->messages().announce(*member);
    if (const auto reliable = reliableFor(message); reliable && member) host_->messages().send(*member, *reliable);
}

void Room::broadcast(const Message& message, const Player* except) {
    // Scores go first, so that a client's handler sees the ones that the message refers to.
    if (message.from == 0) host_->messages().announceAll();
    if (const auto reliable = reliableFor(message)) host_->messages().broadcast(*reliable, except);
}

void Room::set(std::string_view key, std::string_view value) {
    if (const std::string fault = host_->messages().set(key, value, 0); !fault.empty()) report(fault);
}

std::string_view Room::value(std::string_view key) const {
    return host_->messages().values().text(key);
}

Relay::Relay(int seats) : Room({.seats = seats, .sight = {1000, 1000}, .trustsClients = true}) {}

void Relay::receive(Player& from, const Message& message) {
    if (message.to == 0)
        broadcast(message, &from);
    else if (const Player* to = player(message.to))
        send(*to, message);
}

} // namespace limner::net
