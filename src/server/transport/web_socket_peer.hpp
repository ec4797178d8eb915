#pragma once

#include "transport/frame_reader.hpp"
#include "transport/peer.hpp"
#include "transport/route.hpp"

namespace limner::net {

/// A connection from the answer to its handshake onwards, as a Line of a route's service.
class WebSocketPeer final : public Peer, public Line {
public:
    /// Any thread may call this. It goes on on the route's. The handshake's answer must be queued in the stream.
    static void start(Route& route, TcpStream stream, Pass pass);

    WebSocketPeer(Route& route, TcpStream stream);

    void send(std::string_view message) override;
    std::size_t backlog() const override { return blocked() ? stream.queued() : 0; }
    void close(Farewell code, std::string_view reason) override;

    // The rest are for its route.
    /// Reads once, and gives the service the messages that are whole.
    /// `hungUp` says that the end of its input has come too.
    void hear(double now, bool hungUp);
    void beat();
    void flushDue();
    void stop() { hangUp(Farewell::GoingAway, "the server is stopping"); }
    /// Tells the service that it has closed, unless that was the service's own doing.
    void tellService();

private:
    void open(const Pass& pass);
    void take(const FrameReader::Frame& frame, double now);
    void progressed() override;
    void queueFrame(Opcode opcode, std::string_view payload);
    void refuseFlood(double rate, const char* unit);
    void refuse(Refusal cause, Farewell code, std::string_view reason);
    void hangUp(Farewell code, std::string_view reason);

    Route& route_;
    FrameReader reader_;
    Allowance messages_;
    Allowance bytes_;
    int silentBeats_ = 0;
    bool routed_ = false; // the route reads this
    bool served_ = false; // the service has this line
    bool due_ = false;
    Farewell farewell_ = Farewell::Lost;
};

} // namespace limner::net
