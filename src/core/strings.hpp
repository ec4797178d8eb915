#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace limner {

/// A failure that the engine expects, such as a missing file. Its message is fit to show to a user.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

constexpr char lowerCase(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// `text` without the white space at its ends.
std::string_view trimmed(std::string_view text);
/// `text` without the byte-order mark that some editors put before UTF-8.
std::string_view withoutByteOrderMark(std::string_view text);
/// Compares without regard to ASCII case.
bool equalsIgnoreCase(std::string_view a, std::string_view b);
/// Takes a finite decimal number off the front of `text`, if one is there.
std::optional<double> takeNumber(std::string_view& text);
/// Parse all of `text` as a number, or as "true", "false", "1" or "0".
std::optional<double> parseNumber(std::string_view text);
std::optional<bool> parseFlag(std::string_view text);
/// Removes and returns the front of `text`, up to the first of `separators`. The separator is dropped.
std::string_view takeUntil(std::string_view& text, std::string_view separators);
/// A path up to the last dot in its file's name.
constexpr std::string_view withoutExtension(std::string_view path) {
    const std::size_t dot = path.find_last_of("./");
    return dot != std::string_view::npos && path[dot] == '.' ? path.substr(0, dot) : path;
}

/// The shortest text that reads back as `value`.
std::string numberText(double value);
/// Writes a line to standard error, or to a browser's console.
void printError(const std::string& line);
/// Quotes a user's text for a message, and truncates it if it is very long.
std::string inQuotes(std::string_view text);

} // namespace limner
