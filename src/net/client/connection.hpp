#pragma once

#include "client/network.hpp"
#include "client/room_locator.hpp"
#include "packets.hpp"
#include "reliable_channel.hpp"
#include "token_bucket.hpp"

#include <limner/net/client.hpp>
#include <limner/random.hpp>

namespace limner::net {

/// Keeps a client connected to its seat. It connects, detects a dead link, backs off and resumes, and loses no reliable
/// message in doing so. In a browser it passes the seat to the next page that the tab loads.
class Connection {
public:
    Connection(ClientOptions options, std::unique_ptr<Network> network);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() { leave(); }

    /// Reads incoming packets, and reconnects when that is due. `take` returns false for a malformed snapshot.
    void poll(const std::function<void(const Welcome&, bool resumed)>& welcomed,
              const std::function<bool(const Snapshot&)>& take);
    /// Adds any ping, receipt and reliable messages to the update, and sends it unless it is empty.
    void send(Update update);
    /// False, with a report, if the message is refused.
    bool post(const ReliableMessage& message);
    void leave();
    /// Closes the connection for good, and reports why.
    void fail(const std::string& why);
    /// Gives this connection up, and dials again after a back-off.
    void retry(const std::string& why);
    /// For a page that unloads: sends a last update, hangs up without leaving, and saves the seat in the tab.
    void suspend(Update last);
    /// For a page that is back from the back-forward cache.
    void resume();

    Status status() const;
    const std::string& problem() const { return problem_; }
    const ClientOptions& options() const { return options_; }
    const RoomLocator& locator() const { return locator_; }
    const std::string& identity() const { return identity_; }
    const std::string& guestKey() const { return guestKey_; }
    void setCredential(std::string_view credential);
    /// Supplies the guest key of an earlier visit. Call it before poll(). A token or a saved seat's key takes
    /// precedence.
    void offerGuestKey(std::string_view key);
    double roundTrip() const { return roundTrip_; }
    const Traffic& traffic() const { return traffic_; }
    Network& network() const { return *network_; }

private:
    enum class State : std::uint8_t { Waiting, Asking, Dialling, Welcomed, Playing, Suspended, Closed };

    void dial();
    bool handleMatchAnswer(std::string_view packet);
    bool handleWelcome(std::string_view packet, const std::function<void(const Welcome&, bool)>& welcomed);
    bool handleSnapshot(std::string_view packet, const std::function<bool(const Snapshot&)>& take);
    void ended(const Socket::CloseReason& ending);
    void refused(const std::string& why);
    void reclaimSeat();
    void sendLast(Update update);
    void hangUp(CloseCode code);
    template <class Packet>
    void transmit(const Packet& packet);
    std::uint32_t milliseconds() const;

    ClientOptions options_;
    std::unique_ptr<Network> network_;
    std::unique_ptr<Socket> socket_;
    RoomLocator locator_;
    Random random_;

    State state_ = State::Waiting;
    std::string problem_;
    std::string token_;
    std::string identity_;
    std::string guestKey_;
    std::string givenName_;
    std::uint32_t attempts_ = 0;
    bool signsIn_ = false;
    bool hasPlayed_ = false;
    // These two last until the next welcome.
    bool returning_ = false; // the seat was saved, and may since have lapsed or been taken by another page
    bool reloaded_ = false;  // the client has the resume token, but none of the messages sent so far

    // In seconds.
    double now_;
    double dialAt_;
    double backOff_ = 0;
    double silence_ = 0;
    double playedAt_ = 0;
    double pingAt_ = 0;
    double roundTrip_ = 0;

    ReliableChannel channel_;
    TokenBucket sendBudget_;
    Traffic traffic_;
    std::string packet_;
};

} // namespace limner::net
