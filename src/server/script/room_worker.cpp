#include "script/room_worker.hpp"

#include "strings.hpp"

namespace limner::net {
namespace {

using WorkerKind = WorkerEvent::Kind;
using std::chrono::milliseconds;

// In seconds. A worker's own watchdog acts sooner than `longestBatch`, and names the line.
constexpr double longestStart = 30;
constexpr double longestBatch = 30;
constexpr double lookInterval = 0.05;
constexpr double launchInterval = 0.5;
/// A request's id has the number of its process above this bit, since each process counts from 1.
constexpr int launchShift = 40;
/// How a worker's output marks the line that says why it ends.
constexpr std::string_view failureMark = "limner-failure: ";

} // namespace

RoomWorker::RoomWorker(os::Command command, std::shared_ptr<const std::string> replay, Log& log, Store store)
    : command_(std::move(command)), replay_(std::move(replay)), log_(log), store_(std::move(store)) {
    beginBatch(batch_);
}

RoomWorker::~RoomWorker() {
    if (!process_) return;
    connections_.clear();
    const auto awaitBatch = [this] {
        for (int tries = 0; tries < 50 && sentAt_; ++tries) takeBatch(milliseconds(10), {});
    };
    if (isReady_) awaitBatch();
    write({WorkerKind::Stop});
    if (isReady_ && !sentAt_) sendBatch(time_);
    if (isReady_) awaitBatch();
    logOutput();
    process_->stop(os::StopSignal::Terminate, milliseconds(200));
}

void RoomWorker::launch(double now) {
    nextLaunch_ = now + launchInterval;
    ++launches_;
    process_ = std::make_unique<os::Process>(command_);
    sentAt_ = now;
    std::string first;
    if (replay_) WorkerEvent{.kind = WorkerKind::Replay, .text = *replay_}.writeTo(first);
    if (isDraining_) WorkerEvent{WorkerKind::Drain}.writeTo(first);
    batch_.insert(batchHeaderSize, first);
}

RoomWorker::Seats RoomWorker::start() {
    launch(serverTime());
    for (const double deadline = serverTime() + longestStart; !takeBatch(milliseconds(20), {});) {
        const std::optional<os::ExitStatus> status = process_->exitStatus();
        if (!status && serverTime() < deadline) continue;
        const std::string output = process_->readOutput();
        const std::size_t mark = output.rfind(failureMark);
        process_->stop(os::StopSignal::None, {});
        process_.reset();
        if (mark != std::string::npos) throw Error(output.substr(mark + failureMark.size()));
        throw Error(status ? "Node " + status->describe() + " as it loaded the rooms: " + output
                           : "the rooms have not loaded in 30 seconds");
    }
    logOutput();
    return games_;
}

void RoomWorker::write(const WorkerEvent& event) {
    event.writeTo(batch_);
}

std::uint64_t RoomWorker::open(ClientConnection& connection, const Handshake& handshake, WorkerOpening opening,
                               double now) {
    connections_.insert({++lastId_, {&connection}});
    opening.room = handshake.room;
    opening.account = reinterpret_cast<std::uintptr_t>(handshake.account.get());
    opening.scale = handshake.account->scale;
    if (const Ticket* ticket = handshake.ticket.get()) {
        tickets_[lastId_] = handshake.ticket;
        opening.hasTicket = true;
        opening.ticketGame = ticket->game;
        opening.ticketMode = ticket->mode;
        opening.ticketIdentity = ticket->identity;
        opening.roomSize = ticket->roomSize;
    }
    write({WorkerKind::Time, 0, static_cast<std::uint64_t>(std::max(now, time_) * 1e6)});
    write({WorkerKind::Open, lastId_, 0, opening.encoded()});
    return lastId_;
}

void RoomWorker::received(std::uint64_t id, std::string_view packet) {
    write({WorkerKind::Packet, id, 0, packet});
}

void RoomWorker::closed(std::uint64_t id, CloseCode code) {
    connections_.erase(id);
    write({WorkerKind::Close, id, static_cast<std::uint64_t>(code)});
}

void RoomWorker::answer(std::uint64_t id, const StorageResult& result) {
    if (!process_ || id >> launchShift != launches_) return;
    std::string bytes;
    encodeStorage(result, bytes);
    write({WorkerKind::Answer, id ^ launches_ << launchShift, 0, bytes});
}

void RoomWorker::drain() {
    isDraining_ = true;
    if (process_) write({WorkerKind::Drain});
}

void RoomWorker::dismissPlayers() {
    if (busy()) write({WorkerKind::Dismiss});
}

Lobby::Stats RoomWorker::stats() const {
    return {counts_[0], counts_[1], counts_[2], earlierTicks_[0] + counts_[3], earlierTicks_[1] + counts_[4]};
}

void RoomWorker::advance(double now, const OnClose& onClose) {
    if (!process_ && busy() && now >= nextLaunch_) {
        try {
            launch(now);
        } catch (const std::runtime_error& error) {
            abandon(error.what(), onClose);
        }
    }
    if (!process_) return;
    if (sentAt_) takeBatch({}, onClose);
    if (now >= nextLook_) {
        nextLook_ = now + lookInterval;
        const std::optional<os::ExitStatus> status = process_->exitStatus();
        logOutput();
        if (status) return abandon("Node " + status->describe(), onClose);
        if (sentAt_ && now - *sentAt_ > (isReady_ ? longestBatch : longestStart))
            return abandon("Node does not answer", onClose);
        noteBacklogs();
    }
    if (!sentAt_ && busy()) sendBatch(now);
}

void RoomWorker::sendBatch(double now) {
    time_ = now;
    write({WorkerKind::Time, 0, static_cast<std::uint64_t>(now * 1e6)});
    endBatch(batch_);
    process_->send(batch_);
    beginBatch(batch_);
    sentAt_ = now;
}

bool RoomWorker::takeBatch(milliseconds wait, const OnClose& onClose) {
    received_ += process_->receive(wait);
    std::optional<std::string_view> events = wholeBatchIn(received_);
    if (!events) return false;
    for (WorkerEvent event; !events->empty() && event.take(*events);) act(event, onClose);
    received_.clear();
    sentAt_.reset();
    return isReady_ = true;
}

void RoomWorker::act(const WorkerEvent& event, const OnClose& onClose) {
    if (event.kind == WorkerKind::Packet || event.kind == WorkerKind::Close) {
        const auto found = connections_.find(event.id);
        if (found == connections_.end()) return;
        ClientConnection& connection = *found->second.connection;
        if (event.kind == WorkerKind::Packet) return connection.send(event.text);
        connections_.erase(found);
        onClose(connection);
        connection.close(static_cast<CloseCode>(event.number), event.text);
    } else if (StorageRequest request; event.kind == WorkerKind::Store && decodeStorage(event.text, request)) {
        store_(event.id == 0 ? 0 : event.id | launches_ << launchShift, std::move(request));
    } else if (const auto ticket = tickets_.find(event.id);
               event.kind == WorkerKind::Lock && ticket != tickets_.end()) {
        ticket->second->lockRoom(event.number != 0);
    } else if (event.kind == WorkerKind::Release) {
        tickets_.erase(event.id);
    } else if (event.kind == WorkerKind::Failure) {
        log_.write(Log::Level::Error, "room_failed", {{"message", event.text}});
    } else if (event.kind == WorkerKind::Count && event.id < counts_.size()) {
        counts_[event.id] = event.number;
    } else if (event.kind == WorkerKind::Game) {
        games_[std::string(event.text)] = static_cast<int>(event.number);
    }
}

void RoomWorker::noteBacklogs() {
    for (auto& [id, each] : connections_)
        if (const std::size_t backlog = each.connection->backlog(); std::exchange(each.backlog, backlog) != backlog)
            write({WorkerKind::Backlog, id, backlog});
}

void RoomWorker::logOutput() {
    constexpr std::size_t longestLine = 4096;
    output_ += process_->readOutput();
    std::string_view rest = output_;
    while (rest.find('\n') != std::string_view::npos || rest.size() > longestLine) {
        const std::string_view line = takeUntil(rest, "\n");
        if (line.starts_with(failureMark))
            log_.write(Log::Level::Error, "room_failed", {{"message", line.substr(failureMark.size())}});
        else if (!line.empty())
            log_.write(Log::Level::Info, "room_output", {{"message", line}});
    }
    output_ = std::string(rest);
}

void RoomWorker::abandon(const std::string& cause, const OnClose& onClose) {
    log_.write(Log::Level::Error, "worker_ended",
               {{"message", cause}, {"rooms", counts_[0]}, {"players", connections_.size()}});
    if (process_) process_->stop(os::StopSignal::None, {});
    process_.reset();
    for (const auto& [id, each] : std::exchange(connections_, {})) {
        onClose(*each.connection);
        each.connection->close(CloseCode::Fault, "the room has failed");
    }
    tickets_.clear();
    earlierTicks_ = {stats().ticks, stats().lateTicks};
    counts_ = {};
    isReady_ = false;
    sentAt_.reset();
    received_.clear();
    output_.clear();
    beginBatch(batch_);
}

} // namespace limner::net
