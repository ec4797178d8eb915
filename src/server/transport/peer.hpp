#pragma once

#include "transport/worker.hpp"

#include <boost/asio/posix/basic_stream_descriptor.hpp>

#include <memory>

namespace limner::net {

/// A connection on a worker thread: its waits, its timeout, and its orderly close. The Worker owns it while it is an
/// HTTP connection, and a Route while it is an open WebSocket.
class Peer : public std::enable_shared_from_this<Peer> {
public:
    Peer(Worker& worker, TcpStream stream);
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;
    virtual ~Peer();

    /// Closes it at once.
    void drop();
    /// Writes all that is queued, with one system call. Whatever does not fit is written when the socket is ready.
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
    /// Closes the connection after the queued bytes.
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
    /// Makes this the last of the worker's HTTP connections to be displaced, or else the first.
    void markIdleOrder(bool last = true);

    virtual void onTimeout() {}
    /// Called when a blocked write has made progress, which shows that the client is reading.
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
