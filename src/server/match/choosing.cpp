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
bool Broker::resume(Wish& wish, double now) {
    const std::string id = std::exchange(wish.resume, {});
    if (!isRoomId(id)) return false;
    if (const auto room = registry_.find(id, now))
        admit(wish, *room, {});
    else if (!registry_.isComplete(now))
        refuse(wish, 503, cannotTell);
    else
        return false;
    return true;
}

void Broker::place(Wish wish, double now) {
    if (now - wish.since > requestLife) return refuse(wish, 503, tooLate);
    if (resume(wish, now)) return;
    if (wish.isPooled()) return queue(std::move(wish), false);
    if (!wish.match.code.empty() || !wish.match.room.empty()) return seek(std::move(wish), now);

    std::optional<Listing> room = draft(wish, now);
    if (!room) return;
    room->code = newCode();
    if (registry_.open(*room, codeHeading(room->code), {}, now)) return ask(std::move(wish), *room, now);
    queue(std::move(wish), false);
}

/// Looks for the one room that a code or an id names.
void Broker::seek(Wish wish, double now) {
    const bool byCode = !wish.match.code.empty();
    // The right code is refused too, or the refusal would only make guessing quicker.
    if (byCode && wrongCodes_.of(wish.asker.address, now).left(now) < 1)
        return refuse(wish, 429, "too many wrong codes have come from this address");

    std::optional<Listing> room;
    if (byCode)
        room = registry_.findByCode(tidyCode(wish.match.code), now);
    else if (isRoomId(wish.match.room))
        room = registry_.find(wish.match.room, now);
    if (room && byCode != room->code.empty() && (wish.pool.game.empty() || wish.pool.game == room->pool.game))
        return ask(std::move(wish), *room, now);

    // Even while the directory is away a guess counts, since it may have found one of this server's own rooms.
    if (byCode) wrongCodes_.of(wish.asker.address, now).spend(1, now);
    if (!registry_.isComplete(now)) return refuse(wish, 503, cannotTell);
    refuse(wish, 404, byCode ? "no room has that code" : "there is no such public room");
}

/// A new room on the least loaded server that can have it. If there is none, the wish is refused.
std::optional<Listing> Broker::draft(Wish& wish, double now) {
    const std::string& self = registry_.self().id;
    const Member* best = nullptr;
    for (const Member& member : registry_.members(now)) {
        const auto game = member.games.find(wish.pool.game);
        if (game == member.games.end() || game->second < wish.pool.size) continue;
        if (member.draining || shunned_.contains(member.id)) continue;
        if (!best || member.load < best->load || (member.load == best->load && member.id == self)) best = &member;
    }
    if (!best) {
        refuse(wish, 503, seating_.isDraining() ? "the server is shutting down" : "no server can open a room now");
        return std::nullopt;
    }

    std::string id = newRoomId();
    if (best->id == self && options_.isBetterId)
        for (int tries = 0; tries < 3; ++tries)
            if (std::string other = newRoomId(); options_.isBetterId(other, id)) id = std::move(other);
    return Listing{.room = std::move(id),
                   .owner = best->id,
                   .url = best->url,
                   .pool = wish.pool,
                   .rating = wish.match.rating,
                   .changed = now};
}

void Broker::deal(const Pool& pool, Queue& queue, double now) {
    // Most requests fit one of the first few rooms. Only a rating, or a silent owner, calls for more.
    constexpr std::size_t few = 16;
    constexpr std::size_t many = 1000;
    constexpr double lookAgain = 0.25; // a better room may have opened meanwhile
    const std::string heading = vacancyHeading(pool);
    Directory::Page page;
    std::size_t depth = 0;
    const auto read = [&](std::size_t most) {
        page = registry_.under(heading, depth = most, now);
        std::erase_if(page.rooms, [&](const Listing& room) {
            return shunned_.contains(room.owner) || room.pool != pool || !room.code.empty();
        });
    };

    for (auto next = queue.waiting.begin(); next != queue.waiting.end();) {
        const auto wish = next++;
        if (wish->notBefore > now) continue;
        if (now - wish->since > requestLife) {
            refuse(*wish, 503, tooLate);
            queue.waiting.erase(wish);
            continue;
        }

        if (depth == 0) read(few);
        Choice choice = firstInBand(page.rooms, wish->match.rating, wish->isHoarding, now);
        if (!choice.room && queue.asking > 0) return;
        if (!choice.room && page.hasMore && depth < many) {
            read(many);
            choice = firstInBand(page.rooms, wish->match.rating, wish->isHoarding, now);
        }
        if (!choice.room && choice.soonest <= wish->since + bandPatience) {
            wish->notBefore = std::min(choice.soonest, now + lookAgain);
            continue;
        }
        if (!choice.room) {
            const std::optional<Listing> room = draft(*wish, now);
            if (!room) {
                queue.waiting.erase(wish);
                continue;
            }
            if (!registry_.open(*room, heading, page.version, now)) {
                again_ = true; // another server has just opened one
                return;
            }
            choice.room = &page.rooms.emplace_back(*room);
        }
        const bool yields = wish->isHoarding;
        ask(std::move(*wish), *choice.room, now);
        ++choice.room->players;
        choice.room->yielding += yields ? 1 : 0;
        queue.waiting.erase(wish);
    }
}

} // namespace limner::net::matching
