// What a room's clients are told.
#include "host/host.hpp"
#include "motion.hpp"
#include "plain_text.hpp"
#include "words.hpp"

#include <algorithm>
#include <utility>

namespace limner::net {
namespace {

/// A client with more than this unread, one large packet aside, is sent no snapshot until it has read it all.
constexpr std::size_t longestBacklog = 32 << 10;
/// To send a snapshot to more players than this at once would hold the next tick up, so they take turns.
constexpr std::size_t crowd = 256;
/// A slow link must still see whole packets often, or it would be taken for dead.
constexpr std::size_t lettersInSnapshot = 64 << 10;
/// One that is further behind with its letters has lost its seat.
constexpr std::size_t mostUnreadMail = 4 << 20;

Letter rosterLetter(const Guest& guest, const Guest::Told& told) {
    const auto& [name, score, connected] = told;
    return {Letter::Roster, guest.id, "", name, {double(score), double(connected), double(guest.bot)}};
}

std::optional<std::string_view> takeLetters(Mailbox& mail) {
    if (mail.unsent() <= lettersInSnapshot) return mail.take();
    return mail.takeWhile(
        [taken = std::size_t{0}](std::size_t size) mutable { return (taken += size) <= lettersInSnapshot; });
}

} // namespace

void Host::deliver(Guest& to, std::string_view letters) {
    if (to.bot || to.leaving) return;
    if (to.mail.held() > mostUnreadMail) return expel(to, Farewell::TryLater, "this client is 4 MB of messages behind");
    to.mail.post(letters);
}

void Host::post(Guest& to, const Letter& letter) {
    letter_.clear();
    encode(letter, letter_);
    if (&to == joining_ && !to.bot && letter.kind == Letter::Message) to.greeting += letter_;
    deliver(to, letter_);
}

void Host::broadcast(const Letter& letter, const Player* except) {
    letter_.clear();
    encode(letter, letter_);
    for (const auto& guest : guests_)
        if (guest.get() != except) deliver(*guest, letter_);
}

/// Tells a newcomer what the others know.
void Host::introduce(Guest& guest) {
    post(guest, {Letter::Seat, guest.id});
    for (const auto& other : guests_)
        if (const auto& told = other->told) post(guest, rosterLetter(*other, *told));
    for (const auto& [key, value] : values_) post(guest, {Letter::Value, 0, key, value});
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
    const std::string_view old = this->value(key);
    const std::size_t bytes = valueBytes_ - old.size() + value.size();
    if (bytes > most::valueBytes || (old.empty() && !value.empty() && values_.size() >= most::values))
        return "the value " + inQuotes(key) + " was not set: a room holds 1,024 values, of 1 MB in all";
    if (value == old && by == 0) return {};

    valueBytes_ = bytes;
    if (value.empty())
        values_.erase(letter.name);
    else
        values_[letter.name] = letter.text;
    broadcast(letter);
    return {};
}

std::string_view Host::value(std::string_view key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? std::string_view() : found->second;
}

void Host::publish() {
    for (const auto& guest : guests_) announce(*guest);
    troupe_.publish();
    publishedTick_ = room_.frameNo();
    heldMail_ = 0;
    turns_ = guests_.size() > crowd ? ticksInSnapshot(options_.tickRate) : 1;
}

void Host::sendSnapshots(std::uint64_t turn, double now) {
    for (const auto& guest : guests_) {
        if (guest->id % turns_ != turn) continue;
        sendSnapshot(*guest, now);
        heldMail_ += guest->mail.held();
    }
}

void Host::sendSnapshot(Guest& guest, double now) {
    Guest::Visit& visit = guest.visit;
    const std::size_t backlog = visit.line ? visit.line->backlog() : 0;
    if (backlog == 0) visit.largest = 0;
    if (!guest.bot && (!visit.line || backlog > (visit.fresh ? 0 : longestBacklog + visit.largest))) {
        visit.fresh = true;
        return;
    }
    Snapshot snapshot{.tick = publishedTick_, .confirmed = visit.inputs, .fresh = std::exchange(visit.fresh, false)};

    if (guest.body) guest.outlook.area = Extent::around(guest.body->center(), options_.sight);
    actors_.clear();
    troupe_.bulletin().show(guest.outlook, snapshot.fresh, actors_);
    if (guest.bot) return;

    snapshot.actors = actors_;
    if (const auto ping = std::exchange(visit.ping, std::nullopt))
        snapshot.echo = {*ping, static_cast<std::uint32_t>(nearestWhole((now - visit.pingedAt) * 1000))};
    snapshot.received = guest.mail.takeReceipt();
    if (backlog < longestBacklog / 2) snapshot.letters = takeLetters(guest.mail);
    visit.arrears -= std::min(visit.arrears, snapshot.letters.value_or("").size());
    snapshot.behind = visit.arrears > 0;
    if (guest.steered && visit.digest != notPredicting) {
        const Verdict verdict{guest.outlook.body, motionOf(*guest.steered)};
        if (digestOf(verdict) != visit.digest) snapshot.verdict = verdict;
    }
    send(guest, snapshot);
}

void Host::sendLastLetters(Guest& guest) {
    const Guest::Visit& visit = guest.visit;
    if (const auto letters = guest.mail.take())
        send(guest, {.tick = publishedTick_ + 1, .confirmed = visit.inputs, .fresh = visit.fresh, .letters = letters});
}

void Host::send(Guest& guest, const Snapshot& snapshot) {
    packet_.clear();
    encode(snapshot, packet_);
    guest.visit.largest = std::max(guest.visit.largest, packet_.size());
    guest.visit.line->send(packet_);
}

} // namespace limner::net
