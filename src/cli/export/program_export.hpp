#pragma once

#include "request.hpp"

namespace limner::exporting {

/// Each builds a C++ project, and fills an empty folder with the program and everything it needs on another machine.
ExportSummary exportGame(const ExportRequest& request, const fs::path& folder);
ExportSummary exportServer(const ExportRequest& request, const fs::path& folder);

inline constexpr const char* serverName = "server";

} // namespace limner::exporting
