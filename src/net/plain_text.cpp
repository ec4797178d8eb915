#include "plain_text.hpp"

#include "strings.hpp"

#include <array>
#include <bit>

namespace limner::net {
namespace {

struct Character {
    char32_t code = 0; // also if the bytes are not UTF-8
    std::size_t size = 1;
};

Character firstCharacter(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const std::size_t size = std::countl_one(lead);
    if (size == 0) return {lead};
    if (size == 1 || size > 4 || size > text.size()) return {};
    char32_t code = lead & (0x7fU >> size);
    for (const unsigned char byte : text.substr(1, size - 1)) {
        if (byte >> 6 != 2) return {};
        code = code << 6 | (byte & 0x3fU);
    }
    constexpr std::array<char32_t, 3> least{0x80, 0x800, 0x10000};
    if (code < least[size - 2] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) return {};
    return {code, size};
}

bool isBreak(char32_t c) {
    return (c >= '\t' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
}

bool isControl(char32_t c) {
    return c < ' ' || (c >= 0x7f && c < 0xa0) || (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069) ||
           c == 0xfeff;
}

} // namespace

bool isUtf8(std::string_view text) {
    while (!text.empty()) {
        const auto [code, size] = firstCharacter(text);
        if (code == 0 && text.front() != 0) return false;
        text.remove_prefix(size);
    }
    return true;
}

std::string plainText(std::string_view text, std::size_t mostCharacters) {
    std::string line;
    while (!text.empty() && mostCharacters > 0) {
        const auto [code, size] = firstCharacter(text);
        const std::string_view kept = isBreak(code) ? " " : text.substr(0, isControl(code) ? 0 : size);
        text.remove_prefix(size);
        if (kept.empty() || (kept == " " && line.empty())) continue;
        line += kept;
        --mostCharacters;
    }
    return std::string(trimmed(line));
}

} // namespace limner::net
