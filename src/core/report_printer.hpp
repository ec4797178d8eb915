#pragma once

#include <string>
#include <string_view>

namespace limner {

/// With its control characters escaped, so that it is one line and cannot steer a terminal.
std::string printable(std::string_view message);

/// Replaces printError() for the reports that no handler of the game's takes.
void setReportPrinter(void (*print)(const std::string&));

} // namespace limner
