#pragma once

#include "host/account.hpp"

#include <memory>
#include <optional>
#include <string>

namespace limner::net {

/// A client's verified identity.
struct Identity {
    std::string id{};   ///< A JWT's subject, or "guest:" and the digest of a guest's key.
    std::string name{}; ///< This and `rating` are claims of a JWT, if it has them. They override what the client says.
    std::optional<double> rating{};
    std::string guestKey{}; ///< Set for a new guest, to present next time.
};

/// A redeemed seat from the matchmaker. The seat is taken until this is destroyed, which may happen on any thread.
class Ticket {
public:
    std::string game;
    std::string mode;
    int roomSize = 0;
    std::string identity; ///< The player that it is for. If empty, anybody may use it.

    virtual ~Ticket() = default;
    /// The matchmaker sends no players to a locked room.
    virtual void lockRoom(bool locked) = 0;
};

/// What the server has learnt of a WebSocket from its handshake.
struct Handshake {
    std::string room{};
    std::shared_ptr<Ticket> ticket{};
    Identity identity{};   ///< Set only on the JSON protocol. Other clients identify themselves in their first message.
    std::string address{}; ///< The client's address, as the limits count it.
    std::string origin{};  ///< This server as the client reached it, such as "ws://example.com:8080".
    AccountPtr account = std::make_shared<Account>(ServerTotals()); ///< That of the client's address.
};

} // namespace limner::net
