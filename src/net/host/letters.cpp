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

bool isMessage(const Letter& letter) {
    return letter.kind == Letter::Chat || letter.kind == Letter::Message;
}

} // namespace

/// The address of the player who caused a letter, or null if it is the room's own. A player's leaving counts as its
/// own, so that it follows the player's last messages.
AccountPtr Host::senderOf(const Letter& letter) const {
    const Guest* author = isMessage(letter) || letter.kind == Letter::Left ? guest(letter.player) : nullptr;
    return author ? author->account : nullptr;
}

void Host::chargeMail(Guest& guest) {
    if (const char* fault = guest.mail.updateCharge()) expel(guest, Farewell::TryLater, fault);
}

/// `letter_` holds it, encoded.
void Host::deliver(Guest& to, const Letter& letter, const AccountPtr& sender) {
    if (to.bot || to.leaving) return;
    isMessage(letter) ? to.mail.enqueueMessage(letter_, sender) : to.mail.enqueue(letter_, sender);
    chargeMail(to);
}

void Host::repeatGreeting(Guest& guest) {
    for (const Letter& letter : guest.greeting) post(guest, letter);
}

void Host::post(Guest& to, const Letter& letter) {
    letter_.clear();
    encode(letter, letter_);
    if (&to == joining_ && !to.bot && letter.kind == Letter::Message) to.greeting.push_back(letter);
    deliver(to, letter, senderOf(letter));
}

void Host::broadcast(const Letter& letter, const Player* except) {
    letter_.clear();
    encode(letter, letter_);
    const AccountPtr sender = senderOf(letter);
    for (const auto& guest : guests_)
        if (guest.get() != except) deliver(*guest, letter, sender);
}

/// Tells a newcomer what the others know.
void Host::introduce(Guest& guest) {
    post(guest, {Letter::Seat, guest.id});
    for (const auto& other : guests_)
        if (const auto& told = other->told) post(guest, rosterLetter(*other, *told));
    guest.mail.enqueueAll(values_);
    chargeMail(guest);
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
    if (by == 0 && value == values_.text(key)) return {};
    const bool wasSet = !values_.text(key).empty();
    const AccountPtr author = by == 0 ? nullptr : guest(by)->account;
    if (std::string fault = values_.set(letter.name, letter.text, author); !fault.empty()) return fault;

    letter_.clear();
    encode(letter, letter_);
    for (const auto& guest : guests_) {
        if (guest->bot || guest->leaving) continue;
        guest->mail.enqueueValue(letter, letter_, wasSet, author);
        chargeMail(*guest);
    }
    return {};
}

} // namespace limner::net
