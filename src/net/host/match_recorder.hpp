#pragma once

#include "host/match_events.hpp"
#include "host/roster.hpp"

#include <map>
#include <memory>

namespace limner::net {

/// A hash of a room's world and scores, by which a replay knows that it has gone the same way.
std::uint32_t matchHash(const Room& room);

/// Writes down what a Host is told. It never sees a credential, a resume token or an address.
class MatchRecorder {
public:
    explicit MatchRecorder(const MatchHeader& header) { header.writeTo(unsaved_); }

    void note(const MatchEvent& event, double now);
    void noteAdmission(const JoinRequest& request, double now);
    /// Before ticks: notes each connection's backlog, and fixes it for those ticks.
    void noteBacklogs(const Roster& roster, double now);

    /// The bytes to append to the file. Unless they are wanted `atOnce`, there are some about once a second.
    std::string take(bool atOnce);

private:
    std::string unsaved_;
    std::size_t saved_ = 0;
    double time_ = 0;
    double savedAt_ = 0;
    std::map<std::weak_ptr<Account>, std::uint64_t, std::owner_less<>> addresses_;
};

} // namespace limner::net
