#include "strings.hpp"

#include <algorithm>

namespace limner {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n\f";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

std::string_view withoutByteOrderMark(std::string_view text) {
    constexpr std::string_view mark = "\xef\xbb\xbf";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

bool equalsIgnoreCase(std::string_view a, std::string_view b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](char x, char y) { return lowerCase(x) == lowerCase(y); });
}

std::optional<double> parseNumber(std::string_view text) {
    const auto number = takeNumber(text);
    return text.empty() ? number : std::nullopt;
}

std::optional<bool> parseFlag(std::string_view text) {
    if (text == "1" || equalsIgnoreCase(text, "true")) return true;
    if (text == "0" || equalsIgnoreCase(text, "false")) return false;
    return std::nullopt;
}

std::string_view takeUntil(std::string_view& text, std::string_view separators) {
    const std::string_view part = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

std::string inQuotes(std::string_view text) {
    constexpr std::size_t longest = 400;
    return std::string("\"").append(text.substr(0, longest)).append(text.size() > longest ? "...\"" : "\"");
}

} // namespace limner
