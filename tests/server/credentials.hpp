#pragma once

#include "support/process.hpp"

#include <string>

namespace limner::net {

/// A new authority's certificate for `host`, as PEM files whose names start with `name`.
struct Credentials {
    Credentials(const Scratch& scratch, const std::string& name, const std::string& host = "localhost");

    std::string root;  ///< What a client trusts.
    std::string chain; ///< The server's certificate, and then the one between that and the root.
    std::string key;
    std::string encryptedKey;
};

/// A JWT with those claims, signed by HS256.
std::string signedToken(const std::string& claims, const std::string& secret);

} // namespace limner::net
