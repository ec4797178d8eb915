#pragma once

#include "client/connection.hpp"
#include "entity_state.hpp"
#include "load_report.hpp"

#include <deque>

namespace limner::bots {

/// A simulated player. It does not decode entities, which is most of a real client's work. In a room that trusts its
/// clients it shares one moving component. In any other it moves, aims and presses button 1.
class Bot {
public:
    Bot(net::ClientOptions options, std::unique_ptr<net::Network> network, std::uint64_t seed, bool fires,
        Report& report);

    /// Sends one update. Call it net::snapshotRate times a second.
    void play();

    /// Whether the bot has neither joined nor been refused for good.
    bool isWaiting() const { return !joined_ && connection_.status() != net::Status::Closed; }
    bool hasJoined() const { return joined_; }
    /// On one line, and fit for a terminal.
    std::string problem() const;

private:
    struct Sent {
        std::uint64_t inputs = 0; // the total on this connection, including that update
        double at = 0;
    };

    void listen();
    void welcomed(const net::Welcome& welcome, bool resumed);
    void measure(const net::Snapshot& snapshot);
    void countBytes();
    void steer(net::Update& update);
    void upload(net::Update& update);
    double now() const { return connection_.network().now(); }

    net::Connection connection_;
    Report& report_;
    net::Traffic counted_;
    bool joined_ = false;
    bool playing_ = false;
    std::optional<double> heardAt_;

    Random random_;
    bool fires_;
    std::uint64_t turns_ = 0;
    net::Controls controls_;
    Point place_;

    // These are reset for each connection.
    bool trusted_ = false;
    int tickRate_ = 0;
    int ticksOwed_ = 0; // in twentieths
    std::uint64_t roomTick_ = 0;
    std::uint64_t inputs_ = 0;
    std::deque<Sent> unconfirmed_;
    net::EntityList uploaded_;
    net::EntityList entityList_;
    std::string uploadBytes_;
};

} // namespace limner::bots
