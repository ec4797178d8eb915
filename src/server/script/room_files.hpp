#pragma once

#include "child_process.hpp"

#include <limner/net/server.hpp>

#include <filesystem>
#include <vector>

namespace limner::net {

/// The JavaScript and TypeScript files directly in a folder that have a default export, in order.
std::vector<std::filesystem::path> findRoomFiles(const std::filesystem::path& folder);

/// The command that starts a worker for the options' `rooms`. Throws an Error that names what is missing.
os::Command workerCommand(const ServerOptions& options);

} // namespace limner::net
