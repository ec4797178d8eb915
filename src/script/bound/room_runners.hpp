#pragma once

#include "rooms.hpp"

#include <memory>

namespace limner::net {
class WorkerLobby;
}

// What runs JavaScript's rooms: a server's worker, or a replay. Their bytes are read and written in the core's memory.
namespace limner::script {

class RoomWorker {
public:
    /// The memory is for the clients' queues.
    explicit RoomWorker(int megabytes);
    RoomWorker(const RoomWorker&) = delete;
    RoomWorker& operator=(const RoomWorker&) = delete;
    ~RoomWorker();

    void host(std::string_view game, ScriptMaker make);
    /// Throws if a room cannot be made.
    void announceGames();

    /// Gives the address at which to write so many more of the server's bytes.
    std::size_t append(std::size_t size);
    /// Starts on the server's batch. False if that is not yet whole.
    bool beginBatch();
    /// Acts on some of its events. False once there are no more.
    bool deliver();
    void advance();
    /// The address and the size of the batch for the server.
    std::vector<std::size_t> takeBatch();
    bool hasStopped() const;

private:
    std::unique_ptr<net::WorkerLobby> lobby_;
    std::string input_;
    std::string batch_;
    std::string_view events_;
};

class RoomReplay {
public:
    explicit RoomReplay(std::size_t size) : bytes_(size, 0) {}

    /// Where the recording is to be written.
    std::size_t address() const;
    /// Throws if it is not a recording, or there is no room.
    net::Room& start(ScriptMaker make);
    bool step() { return replay_ && replay_->step(); }
    std::string problem() const { return replay_ ? replay_->problem() : ""; }
    /// Leaves the room as it is, to the garbage collector.
    void finish() { replay_.reset(); }

private:
    std::string bytes_;
    std::unique_ptr<net::Replay> replay_;
};

} // namespace limner::script
