#pragma once

#include "client/network.hpp"
#include "event_log.hpp"

#include <limner/net.hpp>

namespace limner::soak {

/// A real client in the arena. It fights until it has scored, and then holds its fire, so that from there on it knows
/// exactly what its score must be.
class SoakPlayer {
public:
    SoakPlayer(const net::ClientOptions& options, std::unique_ptr<net::Network> network, std::uint64_t seed,
               EventLog& eventLog);

    /// One tick. Throws if it has been refused, or has lost anything in a resume.
    void play();
    /// To leave at any other time would keep its seat for 30 seconds.
    bool canLeave() const { return client_.status() == net::Status::Connected; }
    bool wantsToLeave() const { return ticks_ > lastTick_; }

private:
    /// In each stage but Fighting and Keeping it has sent a chat line, and waits for the room to echo it.
    enum class Stage : std::uint8_t { Arriving, Fighting, CeasingFire, Counting, Keeping };

    net::Controls controls();
    void statusChanged(net::Status status);
    void advance();
    void check() const;

    Random random_;
    EventLog& eventLog_;
    Event arrival_;
    int ticks_ = 0; // while connected
    int lastTick_;
    Stage stage_ = Stage::Arriving;
    bool isAnswered_ = false;
    std::optional<Event> resume_;

    net::PlayerId id_ = 0;
    std::string identity_;
    std::string room_;
    int score_ = 0;

    World world_;
    net::Client client_;
};

} // namespace limner::soak
