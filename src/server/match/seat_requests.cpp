#include "match/seat_requests.hpp"

#include <algorithm>
#include <utility>

namespace limner::net::matching {
namespace {

/// The entry from which this server should make that room, if there is one.
std::optional<Listing> draftOf(const std::string& room, Registry& registry, double now) {
    std::optional<Listing> draft = registry.find(room, now);
    if (!draft || draft->players > 0 || draft->owner != registry.self().id) return std::nullopt;
    const auto game = registry.self().games.find(draft->pool.game);
    if (game == registry.self().games.end() || draft->pool.size > game->second) return std::nullopt;
    return draft;
}

} // namespace

void handleSeatRequests(std::span<const ServerMessage> messages, Seating& seating, Registry& registry, double now) {
    using enum ServerMessage::Kind;
    std::vector<std::pair<std::string, ServerMessage>> answers;
    std::set<std::string> made;
    for (const ServerMessage& message : messages) {
        if (message.kind == Release) seating.release(message.seat);
        if (message.kind != Ask) continue;
        Seating::HoldResult result{Retry};
        if (now < message.expires) {
            const auto draft = seating.has(message.room) ? std::nullopt : draftOf(message.room, registry, now);
            if (draft) made.insert(message.room);
            result = seating.hold(message, draft, now);
        }
        answers.emplace_back(
            message.from,
            ServerMessage{.kind = result.kind, .serial = message.serial, .room = message.room, .seat = result.seat});
    }

    const std::vector<std::string> unlisted = registry.publish(now);
    for (auto& [requester, answer] : answers) {
        // If a draft was removed while its room was being made, another room has taken its place.
        if (answer.kind == Seat && made.contains(answer.room) &&
            std::find(unlisted.begin(), unlisted.end(), answer.room) != unlisted.end()) {
            seating.release(std::exchange(answer.seat, {}));
            answer.kind = Retry;
        }
        if (!registry.send(requester, answer)) seating.release(answer.seat);
    }
}

} // namespace limner::net::matching
