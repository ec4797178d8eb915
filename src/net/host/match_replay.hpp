#pragma once

#include "host/host.hpp"

#include <map>

namespace limner::net {

/// Tells a new room what a recorded one was told.
class MatchReplay {
public:
    /// Throws an Error if the bytes are not a recording, or there is no room.
    MatchReplay(std::shared_ptr<const std::string> recording, const RoomMaker& make);

    /// Plays one run of ticks, one answer from storage, or the packets that came between such. A script's promises
    /// settle between two calls, as they did between those. False if there was nothing left to play.
    bool step();
    /// The time of the last event that was played, or else of the first, on the recorded room's clock.
    double time() const { return time_; }
    const std::shared_ptr<Room>& room() const { return room_; }
    const std::string& problem() const { return problem_; }

private:
    /// A recorded player's. It sends nothing anywhere.
    struct SilentConnection final : ClientConnection {
        void send(std::string_view /*message*/) override {}
        std::size_t backlog() const override { return 0; }
        void close(CloseCode /*code*/, std::string_view /*reason*/) override {}
    };

    void play(const MatchEvent& event);
    void playFor(RoomMember& member, const MatchEvent& event);
    void differs();

    std::shared_ptr<const std::string> recording_;
    std::string_view left_;
    SilentConnection connection_;
    std::shared_ptr<Room> room_;
    std::shared_ptr<Ticket> ticket_;
    std::map<std::uint64_t, AccountPtr> addresses_;
    double time_ = 0;
    std::string problem_;
};

} // namespace limner::net
