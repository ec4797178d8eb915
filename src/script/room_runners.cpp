#include "bound/room_runners.hpp"

#include "host/worker_lobby.hpp"
#include "script_room.hpp"

namespace limner::script {

RoomWorker::RoomWorker(int megabytes)
    : lobby_(std::make_unique<net::WorkerLobby>(static_cast<std::size_t>(megabytes) << 20)) {}

RoomWorker::~RoomWorker() = default;

void RoomWorker::host(std::string_view game, ScriptMaker make) {
    lobby_->lobby().host(game, hosting(std::move(make)));
}

void RoomWorker::announceGames() {
    lobby_->announceGames();
}

std::size_t RoomWorker::append(std::size_t size) {
    input_.resize(input_.size() + size);
    return reinterpret_cast<std::uintptr_t>(input_.data() + input_.size() - size);
}

// The server sends nothing more until this batch is answered.
bool RoomWorker::beginBatch() {
    if (!net::wholeBatchIn(input_)) return false;
    batch_.swap(input_);
    input_.clear();
    events_ = std::string_view(batch_).substr(net::batchHeaderSize);
    return true;
}

bool RoomWorker::deliver() {
    lobby_->deliver(events_);
    return !events_.empty();
}

void RoomWorker::advance() {
    lobby_->advance();
}

std::vector<std::size_t> RoomWorker::takeBatch() {
    const std::string_view bytes = lobby_->takeBatch();
    return {reinterpret_cast<std::uintptr_t>(bytes.data()), bytes.size()};
}

bool RoomWorker::hasStopped() const {
    return lobby_->hasStopped();
}

std::size_t RoomReplay::address() const {
    return reinterpret_cast<std::uintptr_t>(bytes_.data());
}

net::Room& RoomReplay::start(ScriptMaker make) {
    replay_ = std::make_unique<net::Replay>(std::exchange(bytes_, {}), hosting(std::move(make), false));
    return replay_->room();
}

} // namespace limner::script
