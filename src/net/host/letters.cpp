// The letters that a room sends to its clients.
#include "host/host.hpp"
#include "plain_text.hpp"

#include <utility>

namespace limner::net {
namespace {

Letter rosterLetter(const Guest& guest, const Guest::Told& told) {
    const auto& [name, score, connected] = told;
    return {Letter::Roster, guest.id, "", name, {double(score), double(connected), double(guest.bot)}};
}

} // namespace

/// The address of the player whose words a letter passes on, or null if they are the room's own.
AccountPtr Host::senderOf(const Letter& letter) const {
    const bool isPassedOn = letter.kind == Letter::Chat || letter.kind == Letter::Message;
    const Guest* author = isPassedOn ? guest(letter.player) : nullptr;
    return author ? author->account : nullptr;
}

void Host::settleOutbox(Guest& guest) {
    if (const char* fault = guest.mail.settle()) expel(guest, Farewell::TryLater, fault);
}

void Host::deliver(Guest& to, std::string_view letters, const AccountPtr& sender) {
    if (to.bot || to.leaving) return;
    to.mail.enqueue(letters, sender);
    settleOutbox(to);
}

void Host::post(Guest& to, const Letter& letter) {
    letter_.clear();
    encode(letter, letter_);
    if (&to == joining_ && !to.bot && letter.kind == Letter::Message) to.greeting += letter_;
    deliver(to, letter_, senderOf(letter));
}

void Host::broadcast(const Letter& letter, const Player* except) {
    letter_.clear();
    encode(letter, letter_);
    const AccountPtr sender = senderOf(letter);
    for (const auto& guest : guests_)
        if (guest.get() != except) deliver(*guest, letter_, sender);
}

/// Tells a newcomer what the others know.
void Host::introduce(Guest& guest) {
    post(guest, {Letter::Seat, guest.id});
    for (const auto& other : guests_)
        if (const auto& told = other->told) post(guest, rosterLetter(*other, *told));
    guest.mail.oweAll(values_);
    settleOutbox(guest);
}

void Host::announce(Guest& guest) {
    if (guest.told && guest.told->name == guest.name && guest.told->connected == guest.connected) {
        if (std::exchange(guest.told->score, guest.score) != guest.score)
            broadcast({.kind = Letter::Score, .player = guest.id, .numbers = {double(guest.score)}});
        return;
    }
    guest.name = plainText(guest.name, most::nameLength);
    broadcast(rosterLetter(guest, guest.told.emplace(Guest::Told{guest.name, guest.score, guest.connected})));
}

std::string Host::set(std::string_view key, std::string_view value, PlayerId by) {
    const Letter letter{Letter::Value, by, std::string(key), std::string(value)};
    if (std::string fault = letter.fault(); !fault.empty()) return fault;
    if (by == 0 && value == this->value(key)) return {};
    const bool wasSet = values_.find(key) != nullptr;
    const AccountPtr author = by == 0 ? nullptr : guest(by)->account;
    if (std::string fault = values_.set(letter.name, letter.text, author); !fault.empty()) return fault;

    letter_.clear();
    encode(letter, letter_);
    for (const auto& guest : guests_) {
        if (guest->bot || guest->leaving) continue;
        guest->mail.enqueueValue(letter, letter_, wasSet, author);
        settleOutbox(*guest);
    }
    return {};
}

std::string_view Host::value(std::string_view key) const {
    const ValueStore::Value* value = values_.find(key);
    return value ? std::string_view(value->text) : std::string_view();
}

} // namespace limner::net
