#pragma once

#include "net/rig.hpp"

/// One room with real clients on the in-memory network. They stroll in parties of ten, each out of the others' sight,
/// so that a player has as many near it whatever their number.
class Gathering final : limner::net::Service {
public:
    explicit Gathering(int players);

    /// Microseconds of the server's own work in a tick: hearing its clients, running the room and telling them.
    double run();
    /// Ends the server, and gives the bytes that it held.
    double end();

private:
    void opened(limner::net::ClientConnection& connection, const limner::net::Handshake& handshake,
                double now) override;
    void received(limner::net::ClientConnection& connection, std::string_view message, double now) override;
    void closed(limner::net::ClientConnection& connection, limner::net::CloseCode code, double now) override;
    void advance(double now) override;
    bool busy() const override { return true; }

    double spent_ = 0;
    std::vector<limner::net::Machine*> machines_;
    limner::net::Rig rig_;
};
