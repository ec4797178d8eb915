#pragma once

#include "transport/worker.hpp"

#include <boost/asio/posix/basic_stream_descriptor.hpp>

#include <memory>

namespace limner::net {

/// A connection on a thread: its waits, its alarm, and its orderly end. Its hub owns it while it is a visitor, and its
/// route while it is an open WebSocket.
class Peer : public std::enable_shared_from_this<Peer> {
public:
    Peer(Worker& worker, TcpStream stream);
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;
    virtual ~Peer();

    /// Closes it at once.
    void drop();
    /// Writes all that is queued, with one call of the system. What that will not take follows when it will.
    void flush();

protected:
    using Watch = asio::posix::basic_stream_descriptor<Executor>;

    template <class Self>
    std::shared_ptr<Self> shared() {
        return std::static_pointer_cast<Self>(shared_from_this());
    }

    TcpStream::Input read();
    /// Whether the system has refused some of what is queued.
    bool blocked() const { return blocked_; }
    /// Hangs up after what is queued.
    void end();
    bool ending() const { return ending_; }
    /// Gives up the stream, for another peer to go on with.
    TcpStream release();

    /// Calls back when the socket is ready, unless it has been dropped by then.
    template <class Then>
    void await(Watch::wait_type readiness, Then then) {
        if (!watch()) return drop();
        watch_.async_wait(readiness, [self = shared_from_this(), then](ErrorCode) {
            if (self->stream.isOpen()) then();
        });
    }
    /// Asio wakes the thread for every packet to a socket that it knows, even when nothing waits for one.
    void unwatch();
    /// Calls onTimeout() after so many seconds, in place of any earlier setting.
    void setTimeout(double seconds);
    /// Makes it the last of the hub's visitors to be displaced, or else the first.
    void markIdleOrder(bool last = true);

    virtual void onTimeout() {}
    /// The system has taken more of what it had refused, so the client is reading.
    virtual void progressed() = 0;

    Worker& worker;
    TcpStream stream;

private:
    bool watch();
    void discardInput();

    Watch watch_; // it borrows the stream's descriptor
    SteadyTimer timer_;
    std::optional<Worker::Peers::iterator> place_;
    bool blocked_ = false;
    bool ending_ = false;
    bool inputEnded_ = false;
};

} // namespace limner::net
