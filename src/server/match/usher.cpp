#include "match/usher.hpp"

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

void usher(std::span<const Note> notes, Seating& seating, Registry& registry, double now) {
    using enum Note::Kind;
    std::vector<std::pair<std::string, Note>> answers;
    std::set<std::string> made;
    for (const Note& note : notes) {
        if (note.kind == Release) seating.release(note.seat);
        if (note.kind != Ask) continue;
        Seating::Verdict verdict{Retry};
        if (now < note.expires) {
            const auto draft = seating.has(note.room) ? std::nullopt : draftOf(note.room, registry, now);
            if (draft) made.insert(note.room);
            verdict = seating.hold(note, draft, now);
        }
        answers.emplace_back(
            note.from, Note{.kind = verdict.kind, .serial = note.serial, .room = note.room, .seat = verdict.seat});
    }

    const std::vector<std::string> unlisted = registry.publish(now);
    for (auto& [asker, answer] : answers) {
        // If a draft was struck while its room was being made, another room has taken its place.
        if (answer.kind == Seat && made.contains(answer.room) &&
            std::find(unlisted.begin(), unlisted.end(), answer.room) != unlisted.end()) {
            seating.release(std::exchange(answer.seat, {}));
            answer.kind = Retry;
        }
        if (!registry.send(asker, answer)) seating.release(answer.seat);
    }
}

} // namespace limner::net::matching
