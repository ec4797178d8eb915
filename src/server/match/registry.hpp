#pragma once

#include "match/memory_directory.hpp"
#include "match/seating.hpp"

#include <functional>

namespace limner::net::matching {

/// One server's place in the directory. It keeps the server and its rooms listed there, and in a directory of its own,
/// which stands in while the shared one is away. So nothing here throws Away.
class Registry {
public:
    /// `shared` may be null. `load` gives the server's players.
    Registry(Member self, Directory* shared, Seating& seating, std::function<std::size_t()> load,
             std::function<void(const std::string&)> log);

    const Member& self() const { return self_; }
    bool isUp() const { return !away_; }
    /// As they were when last asked for, which is at least once in each beat.
    const std::vector<Member>& knownMembers() const { return members_; }

    /// Announces the server if that is due, and lists what has changed. Returns the rooms that could not be listed.
    std::vector<std::string> publish(double now);
    /// Whether a room that the directory lacks has surely closed.
    bool isComplete(double now);
    void leave();

    // These are the Directory's.
    const std::vector<Member>& members(double now);
    bool open(const Listing& draft, const std::string& heading, const std::string& version, double now);
    void strike(const Listing& listing);
    std::optional<Listing> find(const std::string& room, double now);
    std::optional<Listing> findByCode(const std::string& code, double now);
    Directory::Page under(const std::string& heading, std::size_t most, double now);
    bool send(const std::string& server, Note note);
    std::vector<Note> receive();
    /// Whether it has sent itself something that it has not received.
    bool hasMail() const { return !mail_.empty(); }

private:
    template <class Work>
    auto use(Work work);
    std::size_t currentLoad() const;
    void announce(double now);
    void lose(const Away& away);

    Member self_;
    Directory* shared_;
    MemoryDirectory own_;
    Seating& seating_;
    std::function<std::size_t()> load_;
    std::function<void(const std::string&)> log_;
    std::vector<Member> members_;
    std::vector<Note> mail_;
    bool away_ = false;
    bool announced_ = false;
    double nextBeat_ = 0;
    double completeAt_ = 0;
};

} // namespace limner::net::matching
