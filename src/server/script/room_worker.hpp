#pragma once

#include "child_process.hpp"
#include "host/lobby.hpp"
#include "host/worker_events.hpp"
#include "log.hpp"

#include <array>
#include <map>
#include <unordered_map>

namespace limner::net {

/// The server's end of the pipes to a Node process that runs JavaScript rooms. The process starts when it is first
/// needed. If it ends or hangs, its players are disconnected, and the next to come starts another.
class RoomWorker {
public:
    using Seats = std::map<std::string, int, std::less<>>;
    using Store = std::function<void(std::uint64_t id, StorageRequest request)>;

    RoomWorker(os::Command command, std::shared_ptr<const std::string> replay, Log& log, Store store);
    RoomWorker(const RoomWorker&) = delete;
    RoomWorker& operator=(const RoomWorker&) = delete;
    /// Gives the rooms a moment to hand over what they have recorded and stored.
    ~RoomWorker();

    /// Starts the process, and waits for its games. Throws an Error that gives the cause.
    Seats start();

    /// Takes over a connection, whose hello is next, and returns its id.
    std::uint64_t open(ClientConnection& connection, const Handshake& handshake, WorkerOpening opening, double now);
    void received(std::uint64_t id, std::string_view packet);
    void closed(std::uint64_t id, CloseCode code);
    /// `id` is one that `store` was given.
    void answer(std::uint64_t id, const StorageResult& result);
    void drain();
    void dismissPlayers();
    /// Passes on what the worker has sent, and sends it what has come. `onClose` is told of each connection that it
    /// closes.
    void advance(double now, const std::function<void(ClientConnection&)>& onClose);

    bool busy() const {
        return !connections_.empty() || stats().rooms > 0 || sentAt_ || batch_.size() > batchHeaderSize;
    }
    Lobby::Stats stats() const;

private:
    struct Connection {
        ClientConnection* connection;
        std::size_t backlog = 0; // as the worker last heard it
    };
    using OnClose = std::function<void(ClientConnection&)>;

    void launch(double now);
    void write(const WorkerEvent& event);
    void sendBatch(double now);
    /// Acts on the worker's next batch, if it comes in that time.
    bool takeBatch(std::chrono::milliseconds wait, const OnClose& onClose);
    void act(const WorkerEvent& event, const OnClose& onClose);
    void noteBacklogs();
    void logOutput();
    void abandon(const std::string& cause, const OnClose& onClose);

    const os::Command command_;
    const std::shared_ptr<const std::string> replay_;
    Log& log_;
    const Store store_;
    std::unique_ptr<os::Process> process_;
    bool isReady_ = false;
    bool isDraining_ = false;
    double time_ = 0;
    std::optional<double> sentAt_; // while the worker owes a batch
    double nextLook_ = 0;
    double nextLaunch_ = 0;
    std::string batch_;
    std::string received_;
    std::string output_; // a line that is not yet whole
    Seats games_;

    std::uint64_t lastId_ = 0;
    std::uint64_t launches_ = 0;
    std::unordered_map<std::uint64_t, Connection> connections_;
    std::unordered_map<std::uint64_t, std::shared_ptr<Ticket>> tickets_;
    std::array<std::uint64_t, 5> counts_{};
    std::array<std::uint64_t, 2> earlierTicks_{}; // all, and the late ones, of processes that have ended
};

} // namespace limner::net
