#include "match/broker.hpp"

#include "match/rules.hpp"
#include "match/secrets.hpp"
#include "match/usher.hpp"
#include "plain_text.hpp"
#include "protocol.hpp"

#include <algorithm>
#include <utility>

namespace limner::net::matching {
namespace {

Member memberFor(std::string id, const MatchmakerOptions& options) {
    std::string url = options.publicUrl;
    while (url.ends_with('/')) url.pop_back();
    return {std::move(id), std::move(url), options.games};
}

std::string noSuchGame(std::string_view game) {
    return "there is no game " + inQuotes(plainText(game, most::key));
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
    for (const Member& member : registry_.knownMembers())
        if (const auto found = member.games.find(game); found != member.games.end())
            seats = std::max(seats, found->second);
    return seats;
}

std::optional<MatchAnswer> Broker::fault(const MatchRequest& request) const {
    const Match& match = request.match;
    using Field = std::pair<std::string_view, std::string_view>;
    for (const auto& [name, text] : {Field{"game", request.game}, Field{"mode", match.mode}, Field{"code", match.code},
                                     Field{"room", match.room}, Field{"resume", request.resume}})
        if (text.size() > most::key)
            return MatchAnswer{400, inQuotes(name) + " is over " + std::to_string(most::key) + " bytes"};
    if (plainText(match.mode, most::key) != match.mode)
        return MatchAnswer{400, R"("mode" must be one line of text, with no space at its ends)"};
    if (match.rating && !(std::abs(*match.rating) <= mostRating))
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

void Broker::match(MatchRequest request, Asker asker, Answer answer, double now) {
    if (asker.identity.rating) request.match.rating = asker.identity.rating;
    std::optional<MatchAnswer> refusal = fault(request);
    if (!isLocal(asker.address) && !requests_.of(asker.address, now).spend(1, now))
        refusal = {429, "too many requests have come from this address"};
    else if (waiting_ >= mostWaiting)
        refusal = {503, "too many are waiting for a room"};

    const int size = request.match.roomSize > 0 ? request.match.roomSize : seatsOf(request.game);
    Wish wish{.pool = {std::move(request.game), request.match.mode, size},
              .match = std::move(request.match),
              .resume = std::move(request.resume),
              .asker = std::move(asker),
              .answer = std::move(answer),
              .since = now};
    wish.isHoarding = seating_.isHoarding(wish.asker.address, now);
    ++waiting_;
    if (refusal)
        finish(wish, std::move(*refusal));
    else
        unplaced_.push_back(std::move(wish));
}

RoomsAnswer Broker::list(const std::string& game, double now) {
    if (!game.empty() && seatsOf(game) == 0) return {404, noSuchGame(game)};
    registry_.publish(now);
    RoomsAnswer answer;
    for (Listing& each : registry_.under(publicHeading(game), mostListed, now).rooms)
        if (each.code.empty())
            answer.rooms.push_back({std::move(each.room), std::move(each.pool.game), std::move(each.pool.mode),
                                    std::max(each.firmPlayers(), 1), each.pool.size});
    return answer;
}

void Broker::finish(Wish& wish, MatchAnswer answer) {
    constexpr std::size_t few = 3;
    const std::vector<Member>& members = registry_.knownMembers();
    for (std::size_t i = 0; i < members.size() && answer.servers.size() < few; ++i) {
        const Member& member = members[(serial_ + i) % members.size()]; // not the same few for all
        if (member.id != registry_.self().id && !member.draining) answer.servers.push_back(member.url);
    }
    --waiting_;
    wish.answer(std::move(answer));
}

void Broker::refuse(Wish& wish, int status, std::string error) {
    finish(wish, {status, std::move(error)});
}

void Broker::admit(Wish& wish, const Listing& room, const std::string& seat) {
    const bool sameWay = options_.guessedUrl && room.owner == registry_.self().id && !wish.asker.origin.empty();
    MatchAnswer answer{.room = room.room, .url = (sameWay ? wish.asker.origin : room.url) + "/play?room=" + room.room};
    if (!seat.empty()) {
        answer.url += "&seat=" + seat;
        answer.code = room.code;
    }
    finish(wish, std::move(answer));
}

void Broker::queue(Wish wish, bool first) {
    std::list<Wish>& line = wish.isPooled() ? pools_[wish.pool].waiting : unplaced_;
    line.insert(first ? line.begin() : line.end(), std::move(wish));
}

void Broker::ask(Wish wish, const Listing& room, double now) {
    const Note note{.serial = ++serial_,
                    .room = room.room,
                    .code = room.code,
                    .identity = wish.asker.identity.id,
                    .address = wish.asker.address,
                    .rating = wish.match.rating,
                    .keepsToBand = wish.isPooled(),
                    .expires = now + ownerTime};
    if (wish.isPooled()) ++pools_[wish.pool].asking;
    const bool heard = registry_.send(room.owner, note);
    errands_.emplace(note.serial, Errand{std::move(wish), room, heard ? note.expires : now});
    again_ |= !heard;
}

Broker::Errand Broker::recall(std::uint64_t serial) {
    Errand errand = std::move(errands_.extract(serial).mapped());
    if (errand.wish.isPooled()) --pools_[errand.wish.pool].asking;
    return errand;
}

void Broker::hear(const Note& note) {
    using enum Note::Kind;
    if (note.kind == Ask || note.kind == Release) return;
    const auto found = errands_.find(note.serial);
    if (found == errands_.end() || found->second.room.room != note.room) {
        if (note.kind == Seat) registry_.send(note.from, {.kind = Release, .room = note.room, .seat = note.seat});
        return;
    }

    auto [wish, room, deadline] = recall(note.serial);
    if (note.kind == Seat) return admit(wish, room, note.seat);
    if (note.kind == Greedy) return refuse(wish, 429, "too many seats are being held for this address");
    if (note.kind == Busy) return refuse(wish, 503, "too many seats are being held");
    wish.isHoarding |= note.kind == Hoarding;
    if (note.kind == Retry || (wish.match.code.empty() && wish.match.room.empty())) return queue(std::move(wish), true);
    if (note.kind == Full || note.kind == Hoarding) return refuse(wish, 409, "that room is full");
    if (note.kind == Locked) return refuse(wish, 409, "that room is taking no more players");
    if (note.kind == Draining) return refuse(wish, 409, "that room's server is shutting down");
    refuse(wish, 404, "that room has closed");
}

void Broker::giveUpOnSilence(double now) {
    // If it is this server that has stalled, the answers may be on their way in.
    if (now - std::exchange(lastAdvance_, now) > ownerTime / 2)
        for (auto& [serial, errand] : errands_) errand.deadline = std::max(errand.deadline, now + ownerTime / 2);
    std::erase_if(shunned_, [&](const auto& each) { return each.second <= now; });

    std::vector<std::uint64_t> over;
    for (const auto& [serial, errand] : errands_)
        if (errand.room.owner != registry_.self().id && (errand.deadline <= now || !registry_.isUp()))
            over.push_back(serial);
    for (const std::uint64_t serial : over) {
        auto [wish, room, deadline] = recall(serial);
        if (!wish.match.code.empty() || !wish.match.room.empty()) {
            refuse(wish, 503, "that room's server does not answer");
            continue;
        }
        if (registry_.isUp()) {
            registry_.strike(room);
            if (shunned_.insert_or_assign(room.owner, now + shunTime).second)
                log_("the server at " + room.url + " does not answer, and is passed over");
        }
        queue(std::move(wish), true);
    }
}

double Broker::advance(double now) {
    again_ = false;
    const std::vector<Note> notes = registry_.receive();
    usher(notes, seating_, registry_, now);
    for (const Note& note : notes) hear(note);
    giveUpOnSilence(now);

    // A round is kept short, or in a burst its first asks would expire before its last were sent.
    constexpr std::size_t roundSize = 100;
    for (std::size_t left = std::min(unplaced_.size(), roundSize); left > 0; --left) {
        place(std::move(unplaced_.front()), now);
        unplaced_.pop_front();
    }
    const std::uint64_t lastSerial = serial_ + roundSize;
    for (auto& [pool, queue] : pools_)
        if (queue.asking == 0 && serial_ < lastSerial) deal(pool, queue, now);
    std::erase_if(pools_, [](const auto& each) { return each.second.asking == 0 && each.second.waiting.empty(); });

    if (registry_.hasMail() || serial_ >= lastSerial) return 0;
    if (again_ || !unplaced_.empty()) return 0.001; // not 0, since a directory that is in disorder might keep it trying
    return waiting_ > 0 ? 0.02 : beatTime / 4;
}

void Broker::stop() {
    std::list<Wish> all = std::exchange(unplaced_, {});
    for (auto& [pool, queue] : std::exchange(pools_, {})) all.splice(all.end(), queue.waiting);
    for (auto& [serial, errand] : std::exchange(errands_, {})) all.push_back(std::move(errand.wish));
    for (Wish& wish : all) refuse(wish, 503, "the server is stopping");
    registry_.leave();
}

} // namespace limner::net::matching
