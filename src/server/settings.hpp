#pragma once

#include "command_line.hpp"
#include "limits.hpp"

#include <limner/net/server.hpp>

namespace limner::net {

/// Overrides `options` from the environment, and then from the command line. Bad values go to commandLine.fail().
void readSettings(ServerOptions& options, CommandLine& commandLine);
Limits limitsOf(const ServerOptions& options);

} // namespace limner::net
