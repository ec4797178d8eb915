#pragma once

#include "request.hpp"

namespace limner::exporting {

/// Fills an empty folder with a program, its libraries and licences, and the project's `assets`. `extras` are copied to
/// lib/ along with the libraries.
ExportSummary exportProgram(const ExportRequest& request, const fs::path& folder, const fs::path& program,
                            const std::string& name, const std::vector<fs::path>& assets,
                            std::map<std::string, fs::path> extras);

/// Each builds a C++ project, and fills an empty folder with the program and everything it needs on another machine.
ExportSummary exportGame(const ExportRequest& request, const fs::path& folder);
ExportSummary exportServer(const ExportRequest& request, const fs::path& folder);

inline constexpr const char* serverName = "server";

} // namespace limner::exporting
