#pragma once

#include "strings.hpp"

namespace limner {

inline std::string hexOf(unsigned char byte, std::string_view digits = "0123456789abcdef") {
    return {digits[byte / 16], digits[byte % 16]};
}

/// Such as "%2F".
inline std::string percentEscape(unsigned char byte) {
    return '%' + hexOf(byte, "0123456789ABCDEF");
}

/// Leaves only ASCII's letters and digits, and the `marks`, as they are.
inline std::string percentEncoded(std::string_view text, std::string_view marks = "-._~") {
    std::string encoded;
    for (const char c : text) {
        const bool isAlphanumeric = (lowerCase(c) >= 'a' && lowerCase(c) <= 'z') || (c >= '0' && c <= '9');
        if (isAlphanumeric || marks.find(c) != std::string_view::npos)
            encoded += c;
        else
            encoded += percentEscape(c);
    }
    return encoded;
}

} // namespace limner
