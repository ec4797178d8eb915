// The parts of core that use the C++ library on the desktop. The browser has smaller versions in web/.
#include "report_printer.hpp"
#include "strings.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <exception>

namespace limner {

std::optional<double> takeNumber(std::string_view& text) {
    const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
    double value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error != std::errc() || !std::isfinite(value)) return std::nullopt;
    text.remove_prefix(end - text.data());
    return value;
}

std::string numberText(double value) {
    // Plain digits over the range in which JavaScript uses them.
    const bool plain = value == 0 || (std::abs(value) >= 1e-6 && std::abs(value) < 1e21);
    std::array<char, 48> text{};
    const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value + 0.0, format).ptr};
}

void printError(const std::string& line) {
    std::fprintf(stderr, "limner: %s\n", line.c_str());
}

void exitWithError(const char* message) {
    std::fprintf(stderr, "limner: %s\n", message);
    std::fflush(nullptr);
    std::_Exit(EXIT_FAILURE);
}

// Any other uncaught exception is a bug, and terminates as usual so that a debugger stops there.
void exitWhenOutOfMemory() {
    static const std::terminate_handler usual = std::set_terminate([] {
        try {
            if (std::current_exception()) throw;
        } catch (const std::bad_alloc&) {
            exitWithError(outOfMemory);
        } catch (...) {
            usual();
        }
        usual();
    });
}

} // namespace limner
