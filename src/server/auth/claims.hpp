#pragma once

#include "host/handshake.hpp"
#include "strings.hpp"

#include <string>
#include <string_view>

namespace limner::net {

/// What a server requires of a token's claims.
struct ClaimRules {
    std::string audience{}; ///< If it is empty, a token may name no audience.
    std::string issuer{};   ///< If it is empty, any will do.
};

/// The token is for another audience or from another issuer, which often means that a flag is missing or wrong.
struct ClaimMismatch : Error {
    ClaimMismatch(const std::string& refusal, std::string adviceGiven)
        : Error(refusal), advice(std::move(adviceGiven)) {}

    std::string advice; ///< For the operator. Unlike the refusal, it quotes the claim.
};

/// Throws an Error that starts with "the token".
[[noreturn]] void refuseToken(const std::string& why);

// These take a part of a token, in base64url, and throw an Error that names its fault.

/// The header's `kid`, or else empty.
std::string keyIdIn(std::string_view header);
/// Requires the header to name that algorithm, and no extension that must be understood.
void checkHeader(std::string_view header, const std::string& algorithm);
/// With `checksIssueTime`, `iat` and `auth_time` may not be in the future.
Identity identityIn(std::string_view payload, const ClaimRules& rules, bool checksIssueTime);

} // namespace limner::net
