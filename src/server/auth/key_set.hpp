#pragma once

#include "auth/verification_key.hpp"

#include <cstdint>
#include <map>

namespace limner::net {

/// The keys that one file, variable or URL holds.
struct KeySet {
    enum class Format : std::uint8_t {
        Secret,
        Pem,
        Jwks,        ///< RFC 7517, or one JWK alone.
        Certificates ///< Firebase's: a JSON object of certificates, by key id.
    };

    /// Throws an Error that gives the cause, and no part of a key. A JWKS may have no usable key, and is then empty.
    static KeySet parse(std::string_view text);

    /// Whether a token's `kid` chooses the key.
    bool usesIds() const { return format == Format::Jwks || format == Format::Certificates; }
    /// The key with that id, or null. A set's only key also serves where it or the token has no id.
    const VerificationKey* find(const std::string& id) const;

    Format format = Format::Secret;
    std::map<std::string, VerificationKey> keys{};
    std::string skipped{}; ///< Why a JWK was left out, if any was.
};

} // namespace limner::net
