#pragma once

#include "match/matchmaker.hpp"
#include "match/rations.hpp"
#include "match/registry.hpp"

#include <list>

namespace limner::net::matching {

/// The matchmaker, apart from its thread and its clock. It finds each request a room in the directory, and asks the
/// owner for a seat, in the same way whether that is another server or this one.
class Broker {
public:
    using Answer = std::function<void(MatchAnswer)>;

    /// With no `shared` directory it is alone. `id` is a randomName().
    Broker(std::string id, MatchmakerOptions options, Directory* shared, Seating& seating,
           std::function<void(const std::string&)> log);

    void match(MatchRequest request, Asker asker, Answer answer, double now);
    RoomsAnswer list(const std::string& game, double now);
    /// Does one round of what is due. Returns how long it can wait for the next, if nothing comes.
    double advance(double now);
    /// Refuses all that are waiting, and leaves the directory.
    void stop();
    bool isDirectoryUp() const { return registry_.isUp(); }

private:
    struct Wish {
        Pool pool; // empty but for the game, if it names a room or a code
        Match match;
        std::string resume;
        Asker asker;
        Answer answer;
        double since = 0;
        double notBefore = 0;
        bool isHoarding = false; // so it cannot have a seat that is held for another

        bool isPooled() const { return !match.isPrivate && match.code.empty() && match.room.empty(); }
    };
    /// A pool is dealt in rounds. The next starts when the owners have answered the last, since only then is it known
    /// whether a new room is needed.
    struct Queue {
        std::list<Wish> waiting;
        int asking = 0;
    };
    struct Errand {
        Wish wish;
        Listing room;
        double deadline = 0;
    };

    // In broker.cpp: what comes in, and what goes out.
    int seatsOf(std::string_view game) const;
    std::optional<MatchAnswer> fault(const MatchRequest& request) const;
    void finish(Wish& wish, MatchAnswer answer);
    void refuse(Wish& wish, int status, std::string error);
    void admit(Wish& wish, const Listing& room, const std::string& seat);
    void queue(Wish wish, bool first);
    void ask(Wish wish, const Listing& room, double now);
    Errand recall(std::uint64_t serial);
    void hear(const Note& note);
    void giveUpOnSilence(double now);

    // In choosing.cpp: which room to ask for.
    bool resume(Wish& wish, double now);
    void place(Wish wish, double now);
    void seek(Wish wish, double now);
    void deal(const Pool& pool, Queue& queue, double now);
    std::optional<Listing> draft(Wish& wish, double now);

    MatchmakerOptions options_;
    Seating& seating_;
    std::function<void(const std::string&)> log_;
    Registry registry_;
    Rations requests_{20 * options_.addressShare, 400 * options_.addressShare};
    Rations wrongCodes_{0.5, 60};
    std::list<Wish> unplaced_;
    std::map<Pool, Queue> pools_;
    std::map<std::uint64_t, Errand> errands_;
    std::map<std::string, double> shunned_; // until when
    std::uint64_t serial_ = 0;
    std::size_t waiting_ = 0;
    double lastAdvance_ = 0;
    bool again_ = false;
};

} // namespace limner::net::matching
