#pragma once

#include "auth/sign_in.hpp"
#include "counters.hpp"
#include "script/room_worker.hpp"
#include "storage/database.hpp"

#include <atomic>
#include <mutex>

namespace limner::net {

/// One thread's service at /play. Each connection goes to the thread's own lobby or, if its hello names a game that is
/// written in JavaScript, to the thread's worker.
class PlayService final : public Service {
public:
    struct Parts {
        Log& log;
        const SignIn& signIn;
        Database& database;
        std::optional<os::Command> workerCommand;
        std::shared_ptr<const std::string> replay;
    };

    PlayService(const Parts& parts, RoomStats& roomStats);

    Lobby& lobby() { return lobby_; }
    /// Starts the worker, and returns its games. Throws an Error.
    RoomWorker::Seats startWorker() { return worker_ ? worker_->start() : RoomWorker::Seats(); }
    /// The games that go to the worker.
    void setScriptGames(RoomWorker::Seats games) { scriptGames_ = std::move(games); }
    void drain();

    void opened(ClientConnection& connection, const Handshake& handshake, double now) override;
    void received(ClientConnection& connection, std::string_view message, double now) override;
    void closed(ClientConnection& connection, CloseCode code, double now) override;
    void advance(double now) override;
    bool busy() const override { return lobby_.busy() || (worker_ && worker_->busy()); }
    /// Has every player leave, and waits briefly for what the rooms then store.
    void finish() override;

private:
    /// The database's threads fill it.
    struct Mailbox {
        struct Answer {
            bool isForWorker;
            std::uint64_t id;
            StorageResult result;
        };

        std::mutex mutex;
        std::vector<Answer> answers;
        std::atomic<bool> hasAny = false;
    };

    RoomWorker::Store storeFor(bool isForWorker);
    void deliverAnswers(double now);
    /// False if the game is not the worker's.
    bool handOver(ClientConnection& connection, const Hello& hello, const Handshake& handshake,
                  std::string_view message, double now);
    void count(double now);

    const Parts& parts_;
    RoomStats& roomStats_;
    double nextCount_ = 0;
    std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>();
    Lobby lobby_;
    std::optional<RoomWorker> worker_;
    RoomWorker::Seats scriptGames_;
    std::unordered_map<ClientConnection*, std::uint64_t> inWorker_; // these have no `record`
};

} // namespace limner::net
