#include "match/broker.hpp"

#include "match/rules.hpp"
#include "match/seat_requests.hpp"
#include "match/secrets.hpp"
#include "plain_text.hpp"
#include "protocol.hpp"

#include <algorithm>
#include <utility>

namespace limner::net::matching {
namespace {

ServerInfo memberFor(std::string id, const MatchmakerOptions& options) {
    std::string url = options.publicUrl;
    while (url.ends_with('/')) url.pop_back();
    return {std::move(id), std::move(url), options.games};
}

std::string noSuchGame(std::string_view game) {
    return "there is no game " + inQuotes(plainText(game, limit::key));
}

} // namespace

Broker::Broker(std::string id, MatchmakerOptions options, Directory* shared, Seating& seating,
               std::function<void(const std::string&)> log)
    : options_(std::move(options)), seating_(seating), log_(std::move(log)),
      registry_(
          memberFor(std::move(id), options_), shared, seating, [this] { return options_.load ? options_.load() : 0; },
          log_) {}

/// 0 if no server has that game.
int Broker::seatsOf(std::string_view game) const {
    if (const auto own = options_.games.find(game); own != options_.games.end()) return own->second;
    int seats = 0;
    for (const ServerInfo& member : registry_.knownMembers())
        if (const auto found = member.games.find(game); found != member.games.end())
            seats = std::max(seats, found->second);
    return seats;
}

std::optional<MatchAnswer> Broker::fault(const MatchRequest& request) const {
    const Match& match = request.match;
    using Field = std::pair<std::string_view, std::string_view>;
    for (const auto& [name, text] : {Field{"game", request.game}, Field{"mode", match.mode}, Field{"code", match.code},
                                     Field{"room", match.room}, Field{"resume", request.resume}})
        if (text.size() > limit::key)
            return MatchAnswer{400, inQuotes(name) + " is over " + std::to_string(limit::key) + " bytes"};
    if (plainText(match.mode, limit::key) != match.mode)
        return MatchAnswer{400, R"("mode" must be one line of text, with no space at its ends)"};
    if (match.rating && !(std::abs(*match.rating) <= maxRating))
        return MatchAnswer{400, R"("rating" must be within a billion of 0)"};
    if (!match.room.empty() && (match.isPrivate || !match.code.empty()))
        return MatchAnswer{400, R"("room" names a public room, so it cannot go with "private" or "code")"};
    if (request.game.empty()) {
        if (match.code.empty()) return MatchAnswer{400, R"("game" is missing)"};
        return std::nullopt;
    }

    const int seats = seatsOf(request.game);
    if (seats == 0) return MatchAnswer{404, noSuchGame(request.game)};
    if (match.roomSize < 0 || match.roomSize > seats)
        return MatchAnswer{400, R"("roomSize" must be from 1 to )" + std::to_string(seats)};
    return std::nullopt;
}

void Broker::match(MatchRequest request, Requester requester, OnAnswer answer, double now) {
    if (requester.identity.rating) request.match.rating = requester.identity.rating;
    std::optional<MatchAnswer> refusal = fault(request);
    if (!isLocal(requester.address) && !requests_.of(requester.address, now).spend(1, now))
        refusal = {429, "too many requests have come from this address"};
    else if (waiting_ >= maxWaiting)
        refusal = {503, "too many are waiting for a room"};

    const int size = request.match.roomSize > 0 ? request.match.roomSize : seatsOf(request.game);
    PendingMatch pending{.pool = {std::move(request.game), request.match.mode, size},
                         .match = std::move(request.match),
                         .resume = std::move(request.resume),
                         .requester = std::move(requester),
                         .answer = std::move(answer),
                         .since = now};
    pending.isHoarding = seating_.isHoarding(pending.requester.address, now);
    ++waiting_;
    if (refusal)
        finish(pending, std::move(*refusal));
    else
        unplaced_.push_back(std::move(pending));
}

RoomsAnswer Broker::list(const std::string& game, double now) {
    if (!game.empty() && seatsOf(game) == 0) return {404, noSuchGame(game)};
    registry_.publish(now);
    RoomsAnswer answer;
    for (Listing& each : registry_.under(publicRoomsKey(game), maxListed, now).rooms)
        if (each.code.empty())
            answer.rooms.push_back({std::move(each.room), std::move(each.pool.game), std::move(each.pool.mode),
                                    std::max(each.firmPlayers(), 1), each.pool.size});
    return answer;
}

void Broker::finish(PendingMatch& pending, MatchAnswer answer) {
    constexpr std::size_t few = 3;
    const std::vector<ServerInfo>& members = registry_.knownMembers();
    for (std::size_t i = 0; i < members.size() && answer.servers.size() < few; ++i) {
        const ServerInfo& member = members[(serial_ + i) % members.size()]; // not the same few for all
        if (member.id != registry_.self().id && !member.draining) answer.servers.push_back(member.url);
    }
    --waiting_;
    pending.answer(std::move(answer));
}

void Broker::refuse(PendingMatch& pending, int status, std::string error) {
    finish(pending, {status, std::move(error)});
}

void Broker::admit(PendingMatch& pending, const Listing& room, const std::string& seat) {
    const bool sameWay = options_.guessedUrl && room.owner == registry_.self().id && !pending.requester.origin.empty();
    MatchAnswer answer{.room = room.room,
                       .url = (sameWay ? pending.requester.origin : room.url) + "/play?room=" + room.room};
    if (!seat.empty()) {
        answer.url += "&seat=" + seat;
        answer.code = room.code;
    }
    finish(pending, std::move(answer));
}

void Broker::queue(PendingMatch pending, bool first) {
    std::list<PendingMatch>& line = pending.isPooled() ? pools_[pending.pool].waiting : unplaced_;
    line.insert(first ? line.begin() : line.end(), std::move(pending));
}

void Broker::ask(PendingMatch pending, const Listing& room, double now) {
    const ServerMessage message{.serial = ++serial_,
                                .room = room.room,
                                .code = room.code,
                                .identity = pending.requester.identity.id,
                                .address = pending.requester.address,
                                .rating = pending.match.rating,
                                .keepsToBand = pending.isPooled(),
                                .expires = now + ownerTime};
    if (pending.isPooled()) ++pools_[pending.pool].asking;
    const bool heard = registry_.send(room.owner, message);
    seatRequests_.emplace(message.serial, SeatRequest{std::move(pending), room, heard ? message.expires : now});
    again_ |= !heard;
}

Broker::SeatRequest Broker::takeSeatRequest(std::uint64_t serial) {
    SeatRequest seatRequest = std::move(seatRequests_.extract(serial).mapped());
    if (seatRequest.pending.isPooled()) --pools_[seatRequest.pending.pool].asking;
    return seatRequest;
}

void Broker::handleMessage(const ServerMessage& message) {
    using enum ServerMessage::Kind;
    if (message.kind == Ask || message.kind == Release) return;
    const auto found = seatRequests_.find(message.serial);
    if (found == seatRequests_.end() || found->second.room.room != message.room) {
        if (message.kind == Seat)
            registry_.send(message.from, {.kind = Release, .room = message.room, .seat = message.seat});
        return;
    }

    auto [pending, room, deadline] = takeSeatRequest(message.serial);
    if (message.kind == Seat) return admit(pending, room, message.seat);
    if (message.kind == Greedy) return refuse(pending, 429, "too many seats are being held for this address");
    if (message.kind == Busy) return refuse(pending, 503, "too many seats are being held");
    pending.isHoarding |= message.kind == Hoarding;
    if (message.kind == Retry || (pending.match.code.empty() && pending.match.room.empty()))
        return queue(std::move(pending), true);
    if (message.kind == Full || message.kind == Hoarding) return refuse(pending, 409, "that room is full");
    if (message.kind == Locked) return refuse(pending, 409, "that room is taking no more players");
    if (message.kind == Draining) return refuse(pending, 409, "that room's server is shutting down");
    refuse(pending, 404, "that room has closed");
}

void Broker::expireSeatRequests(double now) {
    // If this server has stalled, the answers may already be waiting.
    if (now - std::exchange(lastAdvance_, now) > ownerTime / 2)
        for (auto& [serial, seatRequest] : seatRequests_)
            seatRequest.deadline = std::max(seatRequest.deadline, now + ownerTime / 2);
    std::erase_if(skipped_, [&](const auto& each) { return each.second <= now; });

    std::vector<std::uint64_t> over;
    for (const auto& [serial, seatRequest] : seatRequests_)
        if (seatRequest.room.owner != registry_.self().id && (seatRequest.deadline <= now || !registry_.isUp()))
            over.push_back(serial);
    for (const std::uint64_t serial : over) {
        auto [pending, room, deadline] = takeSeatRequest(serial);
        if (!pending.match.code.empty() || !pending.match.room.empty()) {
            refuse(pending, 503, "that room's server does not answer");
            continue;
        }
        if (registry_.isUp()) {
            registry_.removeListing(room);
            if (skipped_.insert_or_assign(room.owner, now + skipTime).second)
                log_("the server at " + room.url + " does not answer, and is passed over");
        }
        queue(std::move(pending), true);
    }
}

double Broker::advance(double now) {
    again_ = false;
    const std::vector<ServerMessage> messages = registry_.receive();
    handleSeatRequests(messages, seating_, registry_, now);
    for (const ServerMessage& message : messages) handleMessage(message);
    expireSeatRequests(now);

    // A round is kept short, or in a burst its first requests would expire before its last were sent.
    constexpr std::size_t roundSize = 100;
    for (std::size_t left = std::min(unplaced_.size(), roundSize); left > 0; --left) {
        place(std::move(unplaced_.front()), now);
        unplaced_.pop_front();
    }
    const std::uint64_t lastSerial = serial_ + roundSize;
    for (auto& [pool, queue] : pools_)
        if (queue.asking == 0 && serial_ < lastSerial) assignPool(pool, queue, now);
    std::erase_if(pools_, [](const auto& each) { return each.second.asking == 0 && each.second.waiting.empty(); });

    if (registry_.hasLocalMessages() || serial_ >= lastSerial) return 0;
    if (again_ || !unplaced_.empty()) return 0.001; // not 0, since an inconsistent directory could make it spin
    return waiting_ > 0 ? 0.02 : heartbeatTime / 4;
}

void Broker::stop() {
    std::list<PendingMatch> all = std::exchange(unplaced_, {});
    for (auto& [pool, queue] : std::exchange(pools_, {})) all.splice(all.end(), queue.waiting);
    for (auto& [serial, seatRequest] : std::exchange(seatRequests_, {})) all.push_back(std::move(seatRequest.pending));
    for (PendingMatch& pending : all) refuse(pending, 503, "the server is stopping");
    registry_.leave();
}

} // namespace limner::net::matching
