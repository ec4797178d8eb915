#pragma once

#include "match/address_buckets.hpp"
#include "match/matchmaker.hpp"
#include "match/registry.hpp"

#include <list>

namespace limner::net::matching {

/// The matchmaker's logic, without its thread or clock. It finds each request a room in the directory, and asks the
/// room's owner for a seat, in the same way whether that is another server or this one.
class Broker {
public:
    using OnAnswer = std::function<void(MatchAnswer)>;

    /// With no `shared` directory, the server works alone. `id` is a randomName().
    Broker(std::string id, MatchmakerOptions options, Directory* shared, Seating& seating,
           std::function<void(const std::string&)> log);

    void match(MatchRequest request, Requester requester, OnAnswer answer, double now);
    RoomsAnswer list(const std::string& game, double now);
    /// Does one round of what is due. Returns how long it can wait for the next, if nothing comes.
    double advance(double now);
    /// Refuses all that are waiting, and leaves the directory.
    void stop();
    bool isDirectoryUp() const { return registry_.isUp(); }

private:
    struct PendingMatch {
        Pool pool; // only the game is set if the request names a room or a code
        Match match;
        std::string resume;
        Requester requester;
        OnAnswer answer;
        double since = 0;
        double notBefore = 0;
        bool isHoarding = false; // so it cannot have a seat that is held for another

        bool isPooled() const { return !match.isPrivate && match.code.empty() && match.room.empty(); }
    };
    /// A pool's requests are assigned in rounds. The next starts when the owners have answered the last, since only
    /// then is it known whether a new room is needed.
    struct Queue {
        std::list<PendingMatch> waiting;
        int asking = 0;
    };
    struct SeatRequest {
        PendingMatch pending;
        Listing room;
        double deadline = 0;
    };

    // In broker.cpp: taking requests, and answering them.
    int seatsOf(std::string_view game) const;
    std::optional<MatchAnswer> fault(const MatchRequest& request) const;
    void finish(PendingMatch& pending, MatchAnswer answer);
    void refuse(PendingMatch& pending, int status, std::string error);
    void admit(PendingMatch& pending, const Listing& room, const std::string& seat);
    void queue(PendingMatch pending, bool first);
    void ask(PendingMatch pending, const Listing& room, double now);
    SeatRequest takeSeatRequest(std::uint64_t serial);
    void handleMessage(const ServerMessage& message);
    void expireSeatRequests(double now);

    // In room_choice.cpp: which room to ask for.
    bool resume(PendingMatch& pending, double now);
    void place(PendingMatch pending, double now);
    void seek(PendingMatch pending, double now);
    void assignPool(const Pool& pool, Queue& queue, double now);
    std::optional<Listing> draft(PendingMatch& pending, double now);

    MatchmakerOptions options_;
    Seating& seating_;
    std::function<void(const std::string&)> log_;
    Registry registry_;
    AddressBuckets requests_{20 * options_.addressShare, 400 * options_.addressShare};
    AddressBuckets wrongCodes_{0.5, 60};
    std::list<PendingMatch> unplaced_;
    std::map<Pool, Queue> pools_;
    std::map<std::uint64_t, SeatRequest> seatRequests_;
    std::map<std::string, double> skipped_; // owners that did not answer, and until when they are skipped
    std::uint64_t serial_ = 0;
    std::size_t waiting_ = 0;
    double lastAdvance_ = 0;
    bool again_ = false;
};

} // namespace limner::net::matching
