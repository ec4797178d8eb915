#pragma once

#include "transport/frame_reader.hpp"
#include "transport/peer.hpp"
#include "transport/route.hpp"
#include "transport/work_clock.hpp"

namespace limner::net {

/// An open WebSocket, which a route's service sees as a ClientConnection.
class WebSocketPeer final : public Peer, public ClientConnection {
public:
    /// Any thread may call this, and it continues on the route's thread. The handshake's response must be queued
    /// already.
    static void start(Route& route, TcpStream stream, Handshake handshake);

    WebSocketPeer(Route& route, TcpStream stream, AccountPtr account);

    void send(std::string_view message) override;
    std::size_t backlog() const override { return blocked() ? stream.queued() : 0; }
    void close(CloseCode code, std::string_view reason) override;

    // The rest are for its route.
    /// Records that the socket has input or, if `hungUp`, has ended. False if input was already pending.
    bool noteInput(bool hungUp);
    /// Reads once, and gives the service the messages that are whole. False if its address must wait instead.
    bool readInput(WorkClock& clock);
    void heartbeat();
    void flushDue(WorkClock& clock);
    bool isRouted() const { return routed_; }
    void stop() { hangUp(CloseCode::GoingAway, "the server is stopping"); }
    /// Tells the service that the connection has closed, unless the service closed it.
    void notifyService();

private:
    void open(const Handshake& handshake);
    void readMessages(double now);
    void chargeMemory();
    void take(const FrameReader::Frame& frame, double now);
    void progressed() override;
    void queueFrame(Opcode opcode, std::string_view payload);
    void refuseFlood(double rate, const char* unit);
    void refuse(Refusal cause, CloseCode code, std::string_view reason);
    void hangUp(CloseCode code, std::string_view reason);

    Route& route_;
    AccountPtr account_;
    Charge memory_;
    std::size_t chargedQueue_ = 0; // up to this many bytes queued, there is nothing to check
    FrameReader reader_;
    TokenBucket messages_;
    TokenBucket bytes_;
    int silentHeartbeats_ = 0;
    bool routed_ = false; // the route reads this
    bool served_ = false; // the service has this connection
    bool due_ = false;
    bool hasSentData_ = false;
    bool hasInput_ = false;
    bool hungUp_ = false;
    CloseCode closeCode_ = CloseCode::Lost;
};

} // namespace limner::net
