#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace limner {

/// Takes "%41" off the front of `text`, if the like is there.
inline std::optional<char> takePercentEscape(std::string_view& text) {
    if (text.size() < 3 || text[0] != '%') return std::nullopt;
    unsigned char byte = 0;
    if (std::from_chars(text.data() + 1, text.data() + 3, byte, 16).ptr != text.data() + 3) return std::nullopt;
    text.remove_prefix(3);
    return static_cast<char>(byte);
}

/// Nothing if a % is not followed by two hexadecimal digits.
inline std::optional<std::string> percentDecoded(std::string_view text) {
    std::string decoded;
    while (!text.empty()) {
        if (const auto byte = takePercentEscape(text)) {
            decoded += *byte;
            continue;
        }
        if (text[0] == '%') return std::nullopt;
        decoded += text[0];
        text.remove_prefix(1);
    }
    return decoded;
}

} // namespace limner
