#pragma once

#include "command_line.hpp"
#include "limits.hpp"

#include <limner/net/server.hpp>

namespace limner::net {

/// Overrides `options` from the environment, and then from the command line, which is told of any that is wrong.
void readSettings(ServerOptions& options, CommandLine& commandLine);
Limits limitsOf(const ServerOptions& options);

/// The key for SignIn, or else empty if none is configured. Throws an Error if one is, and is missing or empty.
std::string signInKey(const ServerOptions& options);
/// A key without what an editor or a shell adds to text. One that is not text is left as it is.
std::string cleanKey(std::string key);

/// How many cores the process may keep busy, by its affinity and its container's quota.
int usableCores();

} // namespace limner::net
