#pragma once

#include "request.hpp"

namespace limner::exporting {

/// Throws an Error if the assets are too large for one page. It reads only their sizes.
void checkPageSize(const ExportRequest& request);

/// Writes index.html, and a zip of it, in an empty folder. It builds a C++ project first.
ExportSummary exportForWeb(const ExportRequest& request, const fs::path& folder);
/// Writes the index.html of a JavaScript project, and a launcher that opens it in the player's browser.
ExportSummary exportWithLauncher(const ExportRequest& request, const fs::path& folder);

} // namespace limner::exporting
