#pragma once

#include "host/account.hpp"

#include <memory>
#include <optional>
#include <string>

namespace limner::net {

/// Who a client has shown itself to be.
struct Identity {
    std::string id{};   ///< A JWT's subject, or "guest:" and the digest of a guest's key.
    std::string name{}; ///< These two are a JWT's claims, if it has them. They override what the client says.
    std::optional<double> rating{};
    std::string guestKey{}; ///< A new guest's, for it to show next time.
};

/// A seat that the matchmaker gave, once it is redeemed. The seat is taken for as long as this lives, which may end on
/// any thread.
class Ticket {
public:
    std::string game;
    std::string mode;
    int roomSize = 0;
    std::string identity; ///< Whose it is, or empty for whoever brought it.

    virtual ~Ticket() = default;
    /// Whether the matchmaker should leave its room alone.
    virtual void lockRoom(bool locked) = 0;
};

/// What the server has learnt of a WebSocket from its handshake.
struct Handshake {
    std::string room{};
    std::shared_ptr<Ticket> ticket{};
    Identity identity{};   ///< On the JSON protocol alone. The others say who they are in their first message.
    std::string address{}; ///< The client's, as the limits count it.
    std::string origin{};  ///< This server as the client reached it, such as "ws://example.com:8080".
    AccountPtr account = std::make_shared<Account>(ServerTotals()); ///< That of the client's address.
};

} // namespace limner::net
