#pragma once

#include "escapes.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace limner {

inline constexpr const char* outOfMemory = "out of memory: the program asked for more than it can have";

/// On the desktop: prints the message and exits with 1. It allocates nothing.
[[noreturn]] void exitWithError(const char* message);
/// From now on, an allocation that fails and is not caught, on any thread, exits with that message and does not abort.
void exitWhenOutOfMemory();

/// Escapes control characters, so that the message is one line and cannot control a terminal.
inline std::string printable(std::string_view message) {
    std::string line;
    for (const char c : message) {
        if (const auto byte = static_cast<unsigned char>(c); byte < 0x20 || byte == 0x7f)
            line += "\\x" + hexOf(byte);
        else
            line += c;
    }
    return line;
}

/// Sets what prints reports when the game has set no handler. The default is printError().
void setReportPrinter(void (*print)(const std::string&));

/// Until it is called with null, reports go to `held` and are not delivered.
void holdReports(std::vector<std::string>* held);

/// Reports how many messages were rate-limited: at most every few seconds, or immediately with `atOnce`.
void reportSkipped(bool atOnce = false);

} // namespace limner
