#include "match/broker.hpp"

#include "match/rules.hpp"
#include "match/secrets.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace limner::net::matching {
namespace {

constexpr const char* cannotTell = "the list of rooms is out of reach for now";
constexpr const char* tooLate = "no room could be found in time";

struct Choice {
    Listing* room = nullptr;
    double soonest = std::numeric_limits<double>::infinity(); ///< Otherwise, when the first band reaches the rating.
};

Choice firstInBand(std::vector<Listing>& rooms, std::optional<double> rating, bool isHoarding, double now) {
    Choice choice;
    for (Listing& room : rooms) {
        if ((isHoarding ? room.players : room.firmPlayers()) >= room.pool.size) continue;
        const double reached = std::min(room.changed, now) + waitFor(rating, room.rating);
        if (reached <= now) return {&room};
        choice.soonest = std::min(choice.soonest, reached);
    }
    return choice;
}

} // namespace

/// False if the room that it was in has closed, so that it needs another.
bool Broker::resume(PendingMatch& pending, double now) {
    const std::string id = std::exchange(pending.resume, {});
    if (!isRoomId(id)) return false;
    if (const auto room = registry_.find(id, now))
        admit(pending, *room, {});
    else if (!registry_.isComplete(now))
        refuse(pending, 503, cannotTell);
    else
        return false;
    return true;
}

void Broker::place(PendingMatch pending, double now) {
    if (now - pending.since > requestLife) return refuse(pending, 503, tooLate);
    if (resume(pending, now)) return;
    if (pending.isPooled()) return queue(std::move(pending), false);
    if (!pending.match.code.empty() || !pending.match.room.empty()) return seek(std::move(pending), now);

    std::optional<Listing> room = draft(pending, now);
    if (!room) return;
    room->code = newCode();
    if (registry_.open(*room, codeKey(room->code), {}, now)) return ask(std::move(pending), *room, now);
    queue(std::move(pending), false);
}

/// Looks for the one room that a code or an id names.
void Broker::seek(PendingMatch pending, double now) {
    const bool byCode = !pending.match.code.empty();
    // The right code is refused too, or the refusal would only make guessing quicker.
    if (byCode && wrongCodes_.of(pending.requester.address, now).left(now) < 1)
        return refuse(pending, 429, "too many wrong codes have come from this address");

    std::optional<Listing> room;
    if (byCode)
        room = registry_.findByCode(normalizeCode(pending.match.code), now);
    else if (isRoomId(pending.match.room))
        room = registry_.find(pending.match.room, now);
    if (room && byCode != room->code.empty() && (pending.pool.game.empty() || pending.pool.game == room->pool.game))
        return ask(std::move(pending), *room, now);

    // A guess counts even while the directory is unavailable, since it may find one of this server's own rooms.
    if (byCode) wrongCodes_.of(pending.requester.address, now).spend(1, now);
    if (!registry_.isComplete(now)) return refuse(pending, 503, cannotTell);
    refuse(pending, 404, byCode ? "no room has that code" : "there is no such public room");
}

/// Plans a new room on the least loaded server that hosts the game. If there is none, refuses the request.
std::optional<Listing> Broker::draft(PendingMatch& pending, double now) {
    const std::string& self = registry_.self().id;
    const ServerInfo* best = nullptr;
    for (const ServerInfo& member : registry_.members(now)) {
        const auto game = member.games.find(pending.pool.game);
        if (game == member.games.end() || game->second < pending.pool.size) continue;
        if (member.draining || skipped_.contains(member.id)) continue;
        if (!best || member.load < best->load || (member.load == best->load && member.id == self)) best = &member;
    }
    if (!best) {
        refuse(pending, 503, seating_.isDraining() ? "the server is shutting down" : "no server can open a room now");
        return std::nullopt;
    }

    std::string id = newRoomId();
    if (best->id == self && options_.isBetterId)
        for (int tries = 0; tries < 3; ++tries)
            if (std::string other = newRoomId(); options_.isBetterId(other, id)) id = std::move(other);
    return Listing{.room = std::move(id),
                   .owner = best->id,
                   .url = best->url,
                   .pool = pending.pool,
                   .rating = pending.match.rating,
                   .changed = now};
}

void Broker::assignPool(const Pool& pool, Queue& queue, double now) {
    // Most requests fit one of the first few rooms. Only a rating, or a silent owner, calls for more.
    constexpr std::size_t few = 16;
    constexpr std::size_t many = 1000;
    constexpr double lookAgain = 0.25; // a better room may have opened meanwhile
    const std::string indexKey = vacancyKey(pool);
    Directory::Page page;
    std::size_t depth = 0;
    const auto read = [&](std::size_t most) {
        page = registry_.under(indexKey, depth = most, now);
        std::erase_if(page.rooms, [&](const Listing& room) {
            return skipped_.contains(room.owner) || room.pool != pool || !room.code.empty();
        });
    };

    for (auto next = queue.waiting.begin(); next != queue.waiting.end();) {
        const auto pending = next++;
        if (pending->notBefore > now) continue;
        if (now - pending->since > requestLife) {
            refuse(*pending, 503, tooLate);
            queue.waiting.erase(pending);
            continue;
        }

        if (depth == 0) read(few);
        Choice choice = firstInBand(page.rooms, pending->match.rating, pending->isHoarding, now);
        if (!choice.room && queue.asking > 0) return;
        if (!choice.room && page.hasMore && depth < many) {
            read(many);
            choice = firstInBand(page.rooms, pending->match.rating, pending->isHoarding, now);
        }
        if (!choice.room && choice.soonest <= pending->since + bandPatience) {
            pending->notBefore = std::min(choice.soonest, now + lookAgain);
            continue;
        }
        if (!choice.room) {
            const std::optional<Listing> room = draft(*pending, now);
            if (!room) {
                queue.waiting.erase(pending);
                continue;
            }
            if (!registry_.open(*room, indexKey, page.version, now)) {
                again_ = true; // another server has just opened one
                return;
            }
            choice.room = &page.rooms.emplace_back(*room);
        }
        const bool yields = pending->isHoarding;
        ask(std::move(*pending), *choice.room, now);
        ++choice.room->players;
        choice.room->yielding += yields ? 1 : 0;
        queue.waiting.erase(pending);
    }
}

} // namespace limner::net::matching
