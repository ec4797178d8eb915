#pragma once

#include <string>

namespace limner {

/// Replaces printError() for the reports that no handler of the game's takes.
void setReportPrinter(void (*print)(const std::string&));

} // namespace limner
