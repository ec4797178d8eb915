#include <limner/net/room.hpp>

#include "host/host.hpp"
#include "plain_text.hpp"

#include <limner/report.hpp>

#include <random>

namespace limner::net {
namespace {

WorldOptions roomWorld(const RoomOptions& options) {
    return {.tickRate = options.tickRate, .seed = options.seed ? *options.seed : std::random_device()()};
}

/// The letter for a message, or nothing and a report.
std::optional<Letter> letterFor(const Message& message) {
    Letter letter = Letter::of(message, message.from);
    const std::string fault = letter.fault();
    if (fault.empty()) return letter;
    report(fault);
    return std::nullopt;
}

} // namespace

Room::Room(const RoomOptions& options) : World(roomWorld(options)), host_(std::make_unique<Host>(*this, options)) {}

Room::~Room() = default;

void Room::join(Player& /*player*/) {}
void Room::rejoin(Player& player) {
    if (Guest* guest = host_->guest(player.id)) host_->repeatGreeting(*guest);
}
void Room::leave(Player& /*player*/) {}
void Room::steer(Player& /*player*/, Component& /*body*/, const Controls& /*controls*/) {}
void Room::update(double /*dt*/) {}
void Room::receive(Player& /*from*/, const Message& /*message*/) {}

void Room::chat(Player& from, std::string_view text) {
    host_->broadcast({Letter::Chat, from.id, "", plainText(text, most::chatLength)});
}

Shared& Room::share(Component& component, int kind) {
    host_->troupe().share(component);
    shared(component).kind = kind;
    return shared(component);
}

void Room::rewind(const Player& player, const std::function<void(const Group<>&)>& judge) {
    if (const Guest* guest = host_->guest(player.id)) host_->rewind(*guest, judge);
}

const std::string& Room::mode() const {
    return host_->mode();
}

int Room::seats() const {
    return host_->seats();
}

void Room::lock(bool locked) {
    host_->lock(locked);
}

std::vector<Player*> Room::players() const {
    std::vector<Player*> all;
    all.reserve(host_->guests().size());
    for (const auto& guest : host_->guests()) all.push_back(guest.get());
    return all;
}

Player* Room::player(PlayerId id) const {
    return host_->guest(id);
}

Player& Room::addBot(std::string_view name) {
    return host_->addBot(name);
}

void Room::play(Player& bot, const Controls& controls) {
    Guest* guest = host_->guest(bot.id);
    if (!guest || !guest->bot) return report("play() did nothing: that player is not one of the room's bots");
    host_->steer(*guest, Input::of(controls, 0).controls(guest->controls.buttons));
}

void Room::kick(Player& player, std::string_view reason) {
    if (Guest* guest = host_->guest(player.id))
        host_->expel(*guest, Farewell::Kicked, plainText(reason, most::chatLength));
}

void Room::send(const Player& to, const Message& message) {
    Guest* guest = host_->guest(to.id);
    if (guest) host_->announce(*guest);
    if (const auto letter = letterFor(message); letter && guest) host_->post(*guest, *letter);
}

void Room::broadcast(const Message& message, const Player* except) {
    // So that a handler finds the scores that the message speaks of.
    if (message.from == 0)
        for (const auto& guest : host_->guests()) host_->announce(*guest);
    if (const auto letter = letterFor(message)) host_->broadcast(*letter, except);
}

void Room::set(std::string_view key, std::string_view value) {
    if (const std::string fault = host_->set(key, value, 0); !fault.empty()) report(fault);
}

std::string_view Room::value(std::string_view key) const {
    return host_->value(key);
}

Relay::Relay(int seats) : Room({.seats = seats, .sight = {1000, 1000}, .trustsClients = true}) {}

void Relay::receive(Player& from, const Message& message) {
    if (message.to == 0)
        broadcast(message, &from);
    else if (const Player* to = player(message.to))
        send(*to, message);
}

} // namespace limner::net
