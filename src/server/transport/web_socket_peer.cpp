#include "transport/web_socket_peer.hpp"

#include "host/prefetch.hpp"

#include <boost/asio/post.hpp>

namespace limner::net {
namespace {

/// The refusal that a service's close code stands for, if any.
std::optional<Refusal> refusalIn(CloseCode code) {
    switch (code) {
    case CloseCode::Broken:
    case CloseCode::TooBig: return Refusal::BadMessage;
    case CloseCode::Version:
    case CloseCode::NoSuchGame: return Refusal::BadRequest;
    case CloseCode::Flood: return Refusal::Flood;
    case CloseCode::RoomFull: return Refusal::RoomFull;
    case CloseCode::NoSeat: return Refusal::Seat;
    case CloseCode::Unknown: return Refusal::Token;
    case CloseCode::TryLater: return Refusal::TryLater;
    default: return std::nullopt;
    }
}

} // namespace

void WebSocketPeer::start(Route& route, TcpStream stream, Handshake handshake) {
    asio::post(route.worker.context, [&route, stream = std::move(stream), handshake = std::move(handshake)]() mutable {
        if (!route.worker.stopping())
            std::make_shared<WebSocketPeer>(route, std::move(stream), handshake.account)->open(handshake);
    });
}

WebSocketPeer::WebSocketPeer(Route& route, TcpStream stream, AccountPtr account)
    : Peer(route.worker, std::move(stream)), route_(route), account_(std::move(account)),
      memory_(account_->charge(&Account::memory)), reader_(route.policy.message),
      messages_(route.policy.messageRate, route.policy.messageRate * route.policy.burst),
      bytes_(route.policy.byteRate, route.policy.byteRate * route.policy.burst) {}

void WebSocketPeer::open(const Handshake& handshake) {
    ServerState& server = worker.server;
    routed_ = ++server.sockets <= server.limits.sockets && route_.add(shared<WebSocketPeer>(), stream.descriptor());
    if (!routed_) {
        --server.sockets;
        // A page cannot see the status of a failed handshake, but it can see why a WebSocket closed.
        return refuse(Refusal::Full, CloseCode::TryLater, "the server is full");
    }
    served_ = true;
    WorkClock clock;
    flush();
    route_.service.opened(*this, handshake, clock.now());
    const double seconds = clock.lap();
    account_->httpTime.spend(seconds, clock.now()); // which slows its next handshake
}

void WebSocketPeer::send(std::string_view message) {
    queueFrame(route_.policy.binary ? Opcode::Binary : Opcode::Text, message);
}

void WebSocketPeer::close(CloseCode code, std::string_view reason) {
    served_ = false;
    if (const auto cause = refusalIn(code)) return refuse(*cause, code, reason);
    hangUp(code, reason);
}

bool WebSocketPeer::noteInput(bool hungUp) {
    prefetch(&account_->socketTime, 3 * sizeof(Throttle));
    prefetch(record, 1);
    hungUp_ |= hungUp;
    return !std::exchange(hasInput_, true);
}

bool WebSocketPeer::readInput(WorkClock& clock) {
    if (ending()) return true;
    // The first message may open a room. It is charged as the handshake was, so that a slow one delays only other
    // joins.
    Throttle& time = hasSentData_ ? account_->socketTime : account_->httpTime;
    if (account_->isThrottled(clock.now()) || time.isOverspent(clock.now())) {
        silentHeartbeats_ = 0;
        return false;
    }
    hasInput_ = false;
    readMessages(clock.now());
    chargeMemory();
    const double seconds = clock.lap();
    time.spend(seconds, clock.now());
    return true;
}

/// Charges the buffers to the client's address. If they are over its limit, drops the connection, which frees them.
void WebSocketPeer::chargeMemory() {
    chargedQueue_ = std::min(stream.capacity(), route_.policy.backlog);
    if (memory_.setBytes(stream.capacity() + reader_.capacity()) || ending()) return;
    worker.refused(Refusal::AddressMemory, stream.address, "This address is using too much of the server's memory.");
    hangUp(CloseCode::Lost, "");
    memory_.setBytes(reader_.capacity());
}

void WebSocketPeer::readMessages(double now) {
    stream.delayAcknowledgement();
    auto [bytes, received, ended] = read();
    if (received > 0) silentHeartbeats_ = 0;
    while (!ending()) {
        const auto frame = reader_.next(bytes);
        if (!frame) break;
        take(*frame, now);
    }
    if (const auto& fault = reader_.fault()) return refuse(Refusal::BadMessage, fault->code, fault->reason);
    if (!bytes_.spend(received, now)) return refuseFlood(route_.policy.byteRate, " bytes a second");
    if (ended) return hangUp(CloseCode::Lost, "");
    if (routed_ && (hungUp_ || received == worker.buffer.wire.size())) route_.rearm(*this, stream.descriptor());
}

void WebSocketPeer::take(const FrameReader::Frame& frame, double now) {
    if (frame.opcode == Opcode::Close) return hangUp(parseCloseCode(frame.payload), "");
    if (!messages_.spend(1, now)) return refuseFlood(route_.policy.messageRate, " messages a second");
    if (frame.opcode == Opcode::Pong) return;
    if (frame.opcode == Opcode::Ping) return queueFrame(Opcode::Pong, frame.payload);
    if ((frame.opcode == Opcode::Binary) != route_.policy.binary)
        return refuse(Refusal::BadMessage, CloseCode::WrongData,
                      route_.policy.binary ? "messages here are binary" : "messages here are text");
    hasSentData_ = true;
    route_.service.received(*this, frame.payload, now);
}

// Counts heartbeats and not seconds, so that a server which was itself held up does not blame its clients.
void WebSocketPeer::heartbeat() {
    if (!stream.isOpen() || ++silentHeartbeats_ >= worker.server.limits.silentHeartbeats)
        return hangUp(CloseCode::Lost, "");
    stream.shrink();
    reader_.shrink();
    chargeMemory();
    if (silentHeartbeats_ >= 2) queueFrame(Opcode::Ping, "");
}

void WebSocketPeer::progressed() {
    silentHeartbeats_ = 0; // a ping may be waiting behind a long message
    if (!blocked()) unwatch();
}

void WebSocketPeer::queueFrame(Opcode opcode, std::string_view payload) {
    if (ending()) return;
    if (stream.queued() > chargedQueue_) {
        if (stream.queued() > route_.policy.backlog)
            return refuse(Refusal::SlowReader, CloseCode::TryLater, "the client is too far behind in reading");
        chargeMemory();
        if (ending()) return;
    }
    if (!std::exchange(due_, true)) route_.flushAfterAdvance(*this);
    stream.queue(FrameHeader(opcode, payload.size()).bytes());
    stream.queue(payload);
}

void WebSocketPeer::flushDue(WorkClock& clock) {
    due_ = false;
    if (ending()) return;
    // A small write comes with every tick, and is paid for by the limit on connections.
    constexpr std::size_t smallWrite = 4096;
    if (stream.queued() <= smallWrite) return flush();
    clock.lap();
    flush();
    chargeMemory();
    const double seconds = clock.lap();
    account_->socketTime.spend(seconds, clock.now());
}

void WebSocketPeer::refuseFlood(double rate, const char* unit) {
    refuse(Refusal::Flood, CloseCode::Flood, "more than " + std::to_string(static_cast<std::uint64_t>(rate)) + unit);
}

void WebSocketPeer::refuse(Refusal cause, CloseCode code, std::string_view reason) {
    if (ending()) return;
    worker.refused(cause, stream.address, reason);
    hangUp(code, reason);
}

void WebSocketPeer::hangUp(CloseCode code, std::string_view reason) {
    if (std::exchange(routed_, false)) route_.remove(*this, stream.descriptor());
    if (ending()) return;
    closeCode_ = code;
    if (code == CloseCode::Lost) return drop();
    const std::string payload = closePayload(code, reason);
    stream.queue(FrameHeader(Opcode::Close, payload.size()).bytes());
    stream.queue(payload);
    end();
}

void WebSocketPeer::notifyService() {
    if (std::exchange(served_, false)) route_.service.closed(*this, closeCode_, serverTime());
}

} // namespace limner::net
