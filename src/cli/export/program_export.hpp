#pragma once

#include "contents.hpp"

namespace limner::exporting {

/// Each builds a C++ project, and fills an empty folder with a program and all that it needs on another machine.
Contents exportGame(const Order& order, const fs::path& folder);
Contents exportServer(const Order& order, const fs::path& folder);

inline constexpr const char* serverName = "server";

} // namespace limner::exporting
