#include "play_service.hpp"

#include "strings.hpp"

#include <thread>

namespace limner::net {

PlayService::PlayService(const Parts& parts, RoomStats& roomStats)
    : parts_(parts), roomStats_(roomStats),
      lobby_({.log = [&log = parts.log](
                         const std::string& line) { log.write(Log::Level::Error, "room_failed", {{"message", line}}); },
              .identify = [&signIn = parts.signIn](std::string_view credential) { return signIn.identify(credential); },
              .store = storeFor(false),
              .handOver = std::bind_front(&PlayService::handOver, this)}) {
    if (parts.replay) lobby_.offerReplay(parts.replay);
    if (parts.workerCommand) worker_.emplace(*parts.workerCommand, parts.replay, parts.log, storeFor(true));
}

RoomWorker::Store PlayService::storeFor(bool isForWorker) {
    return [&database = parts_.database, mailbox = mailbox_, isForWorker](std::uint64_t id, StorageRequest request) {
        database.submit(std::move(request), [mailbox, isForWorker, id](StorageResult result) {
            if (id == 0) return;
            const std::scoped_lock lock(mailbox->mutex);
            mailbox->answers.push_back({isForWorker, id, std::move(result)});
            mailbox->hasAny = true;
        });
    };
}

void PlayService::deliverAnswers(double now) {
    std::vector<Mailbox::Answer> answers;
    if (mailbox_->hasAny.exchange(false)) {
        const std::scoped_lock lock(mailbox_->mutex);
        answers.swap(mailbox_->answers);
    }
    for (auto& [isForWorker, id, result] : answers)
        isForWorker ? worker_.value().answer(id, result) : lobby_.answer(id, std::move(result), now);
}

void PlayService::drain() {
    lobby_.drain();
    if (worker_) worker_->drain();
}

// The worker has no keys, so the credential is checked here. A resume may not need it, so the worker acts on a refusal.
bool PlayService::handOver(ClientConnection& connection, const Hello& hello, const Handshake& handshake,
                           std::string_view message, double now) {
    if (!worker_ || !scriptGames_.contains(hello.game)) return false;
    WorkerOpening opening;
    try {
        opening.identity = parts_.signIn.identify(hello.credential);
    } catch (const Error& error) {
        opening.refusal = error.what();
    }
    connection.record = nullptr;
    worker_->received(inWorker_[&connection] = worker_->open(connection, handshake, std::move(opening), now), message);
    return true;
}

void PlayService::opened(ClientConnection& connection, const Handshake& handshake, double now) {
    lobby_.opened(connection, handshake, now);
}

void PlayService::received(ClientConnection& connection, std::string_view message, double now) {
    connection.record ? lobby_.received(connection, message, now)
                      : worker_.value().received(inWorker_.at(&connection), message);
}

void PlayService::closed(ClientConnection& connection, CloseCode code, double now) {
    connection.record ? lobby_.closed(connection, code, now)
                      : worker_.value().closed(inWorker_.extract(&connection).mapped(), code);
}

void PlayService::advance(double now) {
    deliverAnswers(now);
    lobby_.advance(now);
    if (worker_) worker_->advance(now, [this](ClientConnection& connection) { inWorker_.erase(&connection); });
    count(now);
}

void PlayService::finish() {
    constexpr double longestWait = 1.5; // under the time after which a thread counts as stuck
    const double start = serverTime();
    lobby_.dismissPlayers(start);
    if (worker_) worker_->dismissPlayers();
    while ((lobby_.stats().rooms > 0 || (worker_ && worker_->busy())) && serverTime() < start + longestWait) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        advance(serverTime());
    }
}

void PlayService::count(double now) {
    if (now < nextCount_ && busy()) return; // an idle service may not be advanced again
    nextCount_ = now + 0.1;
    const Lobby::Stats own = lobby_.stats();
    const Lobby::Stats scripts = worker_ ? worker_->stats() : Lobby::Stats();
    roomStats_.rooms.set(own.rooms + scripts.rooms);
    roomStats_.seats.set(own.seats + scripts.seats);
    roomStats_.players.set(own.players + scripts.players);
    roomStats_.ticks.set(own.ticks + scripts.ticks);
    roomStats_.lateTicks.set(own.lateTicks + scripts.lateTicks);
}

} // namespace limner::net
