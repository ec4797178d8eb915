#include "host/worker_lobby.hpp"

#include "strings.hpp"

#include <array>

namespace limner::net {

class WorkerLobby::PipedTicket final : public Ticket {
public:
    PipedTicket(WorkerLobby& worker, std::uint64_t id) : worker_(worker), id_(id) {}
    ~PipedTicket() override { worker_.write({WorkerEvent::Kind::Release, id_}); }

    void lockRoom(bool locked) override { worker_.write({WorkerEvent::Kind::Lock, id_, locked ? 1U : 0U}); }

private:
    WorkerLobby& worker_;
    std::uint64_t id_;
};

void WorkerLobby::PipedConnection::close(CloseCode code, std::string_view reason) {
    worker->write({WorkerEvent::Kind::Close, id, static_cast<std::uint64_t>(code), reason});
    worker->closed_.push_back(id);
    isClosed = true;
}

WorkerLobby::WorkerLobby(std::size_t memory) : totals_(memory) {
    const auto identify = [this](std::string_view /*credential*/) {
        if (!opening_.refusal.empty()) throw Error(opening_.refusal);
        return opening_.identity;
    };
    const auto store = [this](std::uint64_t id, const StorageRequest& request) {
        std::string bytes;
        encodeStorage(request, bytes);
        write({WorkerEvent::Kind::Store, id, 0, bytes});
    };
    lobby_.emplace(
        LobbyOptions{[this](const std::string& line) { write({.kind = WorkerEvent::Kind::Failure, .text = line}); },
                     identify, store});
    beginBatch(batch_);
}

void WorkerLobby::announceGames() {
    for (const auto& [game, seats] : lobby().games())
        write({WorkerEvent::Kind::Game, 0, static_cast<std::uint64_t>(seats), game});
}

void WorkerLobby::open(std::uint64_t id, WorkerOpening opening) {
    opening_ = std::move(opening);
    if (accounts_.size() > 2 * prunedAccounts_ + 64) {
        std::erase_if(accounts_, [](const auto& each) { return each.second.expired(); });
        prunedAccounts_ = accounts_.size();
    }
    Handshake handshake{.room = opening_.room, .account = accounts_[opening_.account].lock()};
    if (!handshake.account)
        accounts_[opening_.account] = handshake.account = std::make_shared<Account>(totals_, opening_.scale);
    if (opening_.hasTicket) {
        Ticket& ticket = *(handshake.ticket = std::make_shared<PipedTicket>(*this, id));
        ticket.game = opening_.ticketGame;
        ticket.mode = opening_.ticketMode;
        ticket.roomSize = opening_.roomSize;
        ticket.identity = opening_.ticketIdentity;
    }
    PipedConnection& connection = connections_[id];
    connection.worker = this;
    connection.id = id;
    lobby().opened(connection, handshake, now_);
}

void WorkerLobby::act(const WorkerEvent& event) {
    using Kind = WorkerEvent::Kind;
    if (event.kind == Kind::Time) {
        now_ = static_cast<double>(event.number) / 1e6;
    } else if (event.kind == Kind::Open) {
        open(event.id, WorkerOpening::decoded(event.text));
    } else if (event.kind == Kind::Answer) {
        StorageResult result;
        decodeStorage(event.text, result);
        lobby().answer(event.id, std::move(result), now_);
    } else if (event.kind == Kind::Replay) {
        lobby().offerReplay(std::make_shared<std::string>(event.text));
    } else if (event.kind == Kind::Drain) {
        lobby().drain();
    } else if (event.kind == Kind::Dismiss) {
        lobby().dismissPlayers(now_);
    } else if (event.kind == Kind::Stop) {
        lobby_.reset();
    } else if (const auto found = connections_.find(event.id); found != connections_.end() && !found->second.isClosed) {
        PipedConnection& connection = found->second;
        if (event.kind == Kind::Packet) return lobby().received(connection, event.text, now_);
        if (event.kind == Kind::Backlog) return void(connection.unread = static_cast<std::size_t>(event.number));
        lobby().closed(connection, static_cast<CloseCode>(event.number), now_);
        connections_.erase(found);
    }
}

void WorkerLobby::deliver(std::string_view& events) {
    for (WorkerEvent event; lobby_ && !events.empty() && event.take(events);) {
        act(event);
        if (event.kind == WorkerEvent::Kind::Answer) return;
    }
    events = {};
}

void WorkerLobby::advance() {
    if (!lobby_) return;
    lobby_->advance(now_);
    for (const std::uint64_t id : closed_) connections_.erase(id);
    closed_.clear();
    if (now_ < nextCount_ && lobby_->busy()) return;
    nextCount_ = now_ + 0.1;
    const Lobby::Stats stats = lobby_->stats();
    const std::array<std::uint64_t, 5> counts{stats.rooms, stats.seats, stats.players, stats.ticks, stats.lateTicks};
    for (std::size_t i = 0; i < counts.size(); ++i) write({WorkerEvent::Kind::Count, i, counts[i]});
}

std::string_view WorkerLobby::takeBatch() {
    endBatch(batch_);
    taken_.swap(batch_);
    beginBatch(batch_);
    return taken_;
}

} // namespace limner::net
