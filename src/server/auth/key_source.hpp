#pragma once

#include <limner/net/server.hpp>

namespace limner::net {

/// The key for SignIn, or else empty if none is configured. Throws an Error if one is, and is missing or empty.
std::string signInKey(const ServerOptions& options);
/// A key without what an editor or a shell adds to text. One that is not text is left as it is.
std::string cleanKey(std::string key);

} // namespace limner::net
