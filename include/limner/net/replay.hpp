#pragma once

#include <limner/net/room.hpp>

#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace limner::net {

class MatchReplay;

/// Plays a recorded match again in a new room, which must have the code that the recorded one had.
///
///     net::Replay replay(bytes, [] { return std::make_unique<Tag>(); });
///     while (replay.step()) {}
/// In JavaScript, `await net.replay(bytes, () => new Tag(), onStep)`: it gives the room, or rejects with the problem.
class Replay {
public:
    /// Throws an Error if the bytes are not a recording.
    Replay(std::string_view recording, const RoomMaker& make);
    Replay(const Replay&) = delete;
    Replay& operator=(const Replay&) = delete;
    ~Replay();

    /// Plays the next tick, or what arrived before it. False once the recording has ended, or there is a problem.
    bool step();
    Room& room() const;
    /// Empty for as long as the room does exactly what it did.
    const std::string& problem() const;

private:
    std::unique_ptr<MatchReplay> replay_;
};

} // namespace limner::net
