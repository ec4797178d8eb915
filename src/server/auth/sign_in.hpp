#pragma once

#include "auth/claims.hpp"
#include "host/handshake.hpp"
#include "log.hpp"

#include <limner/net/server.hpp>

#include <memory>
#include <string_view>

namespace limner::net {

class KeyStore;

/// The token of an HTTP request, if any. A page's WebSocket can set no header, so the query may hold it instead.
std::string bearerToken(std::string_view authorization, std::string_view query);

/// Tells who a client is. Any thread may use it.
class SignIn {
public:
    /// With no key, everybody is a guest. The key is any text that KeySet::parse() takes.
    /// Throws an Error that gives the cause, and no part of the key.
    explicit SignIn(std::string_view key = {});
    /// With the keys that the options or the environment give, which it keeps up to date. It waits for their first
    /// reading. The log must outlive it.
    SignIn(const ServerOptions& options, Log& log);
    ~SignIn();

    bool needsToken() const;
    /// `credential` is a JWT if it needs one, and otherwise a guest's key or empty. Throws an Error that gives the
    /// cause in words for a player, and no part of the credential. It never waits for a disk or the network.
    Identity identify(std::string_view credential) const;

private:
    Identity verify(std::string_view token) const;

    ClaimRules rules_;
    Log* log_ = nullptr;
    std::unique_ptr<KeyStore> keys_;
};

} // namespace limner::net
