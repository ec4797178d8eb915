#pragma once

#include "request.hpp"

namespace limner::exporting {

/// Fills an empty folder with limner-server, a JavaScript project's rooms, and a script that starts them.
ExportSummary exportRooms(const ExportRequest& request, const fs::path& folder);

inline constexpr const char* roomsLauncherName = "start";

} // namespace limner::exporting
