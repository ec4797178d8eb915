#pragma once

#include "transport/hub.hpp"

#include <memory>
#include <string>

namespace limner::net {

/// One TCP connection: what waits to be written to it, its alarm, and its orderly end. Its pending operations own it.
class Peer : public std::enable_shared_from_this<Peer> {
public:
    Peer(Hub& hub, TcpSocket socket);
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;
    virtual ~Peer();

    /// The server is stopping.
    virtual void stop() { drop(); }
    /// Closes it at once. Its pending operations fail afterwards.
    void drop();
    /// Writes all that is queued, with one call of the system. What that will not take follows when it will.
    void flush();

protected:
    template <class Self>
    std::shared_ptr<Self> shared() {
        return std::static_pointer_cast<Self>(shared_from_this());
    }

    void queue(std::string_view bytes) { out_.append(bytes); }
    std::size_t queued() const { return out_.size() - written_; }
    /// Whether the system has refused some of what is queued.
    bool blocked() const { return blocked_; }
    /// Whether a write has failed, because the client has gone.
    bool unheard() const { return unheard_; }
    /// Gives back the memory that a burst took.
    void shrink();
    /// Cancels any read, and hangs up after what is queued.
    void end();
    bool ending() const { return ending_; }

    /// Calls alarm() after so many seconds, in place of any earlier setting.
    void setAlarm(double seconds);
    /// Moves it to the back of one of the hub's lists.
    void enlist(Hub::Peers& list);

    virtual void alarm() = 0;
    /// The system has taken more of what it had refused, so the client is reading.
    virtual void progressed() = 0;

    Hub& hub;
    TcpSocket socket;

private:
    void discardInput();

    Alarm alarm_;
    Hub::Peers* list_;
    Hub::Peers::iterator place_;
    std::string out_;
    std::size_t written_ = 0;
    bool blocked_ = false;
    bool unheard_ = false;
    bool ending_ = false;
    bool inputEnded_ = false;
};

} // namespace limner::net
