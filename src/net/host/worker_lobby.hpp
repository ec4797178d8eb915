#pragma once

#include "host/lobby.hpp"
#include "host/worker_events.hpp"

#include <map>
#include <unordered_map>

namespace limner::net {

/// A worker's end of the pipes: a Lobby whose connections, tickets, sign-in and storage are the server's.
class WorkerLobby {
public:
    /// `memory` is in bytes, for the clients' queues.
    explicit WorkerLobby(std::size_t memory);

    Lobby& lobby() { return lobby_.value(); }
    /// Tells the server of the games, in the first batch. Throws an Error if a room cannot be made.
    void announceGames();

    /// Acts on events, and removes them. It returns after each answer from storage, so that a script can settle what
    /// waits for that.
    void deliver(std::string_view& events);
    void advance();
    /// Ends the batch for the server. It lasts until the next call of any method.
    std::string_view takeBatch();
    bool hasStopped() const { return !lobby_; }

private:
    struct PipedConnection final : ClientConnection {
        void send(std::string_view message) override { worker->write({WorkerEvent::Kind::Packet, id, 0, message}); }
        std::size_t backlog() const override { return unread; }
        void close(CloseCode code, std::string_view reason) override;

        WorkerLobby* worker = nullptr;
        std::uint64_t id = 0;
        std::size_t unread = 0;
        bool isClosed = false;
    };
    class PipedTicket;

    void write(const WorkerEvent& event) { event.writeTo(batch_); }
    void open(std::uint64_t id, WorkerOpening opening);
    void act(const WorkerEvent& event);

    std::string batch_;
    std::string taken_;
    double now_ = 1;
    double nextCount_ = 0;
    ServerTotals totals_;
    std::map<std::uint64_t, std::weak_ptr<Account>> accounts_;
    std::size_t prunedAccounts_ = 0; // how many were left when the ended ones were last removed
    WorkerOpening opening_;          // the latest, whose hello is next
    std::unordered_map<std::uint64_t, PipedConnection> connections_;
    std::vector<std::uint64_t> closed_;
    std::optional<Lobby> lobby_;
};

} // namespace limner::net
