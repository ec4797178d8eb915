#pragma once

#include "host/pass.hpp"
#include "log.hpp"

#include <limner/net/server.hpp>

#include <memory>
#include <string_view>

namespace limner::net {

/// The token of an HTTP request, if any. A page's WebSocket can set no header, so the query may hold it instead.
std::string bearerToken(std::string_view authorization, std::string_view query);

/// Tells who a client is. Any thread may use it.
class SignIn {
public:
    /// With no key, everybody is a guest. A key in PEM is a public one for RS256, and any other a secret for HS256.
    /// Throws an Error that gives the cause, and no part of the key.
    explicit SignIn(std::string_view key = {});
    /// With the key that the options or the environment give. The log must outlive it.
    SignIn(const ServerOptions& options, Log& log);
    ~SignIn();

    bool needsToken() const;
    /// `credential` is a JWT if it needs one, and otherwise a guest's key or empty. Throws an Error that gives the
    /// cause in words for a player, and no part of the credential.
    Identity identify(std::string_view credential) const;

private:
    struct Key;
    std::unique_ptr<Key> key_;
};

} // namespace limner::net
