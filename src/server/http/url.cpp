#include "http/url.hpp"

#include "words.hpp"

#include <charconv>

namespace limner::net {
namespace {

/// Takes "%41" off the front of `text`, if the like is there.
std::optional<char> takeEscape(std::string_view& text) {
    if (text.size() < 3 || text[0] != '%') return std::nullopt;
    unsigned char byte = 0;
    if (std::from_chars(text.data() + 1, text.data() + 3, byte, 16).ptr != text.data() + 3) return std::nullopt;
    text.remove_prefix(3);
    return static_cast<char>(byte);
}

} // namespace

std::optional<std::string> percentDecoded(std::string_view text) {
    std::string decoded;
    while (!text.empty()) {
        if (const auto byte = takeEscape(text)) {
            decoded += *byte;
            continue;
        }
        if (text[0] == '%') return std::nullopt;
        decoded += text[0];
        text.remove_prefix(1);
    }
    return decoded;
}

std::string queryValue(std::string_view query, std::string_view name) {
    while (!query.empty()) {
        std::string_view text = takeUntil(query, "&");
        if (takeUntil(text, "=") != name) continue;
        std::string value;
        while (!text.empty()) {
            if (const auto byte = takeEscape(text)) {
                value += *byte;
                continue;
            }
            value += text[0] == '+' ? ' ' : text[0];
            text.remove_prefix(1);
        }
        return value;
    }
    return {};
}

} // namespace limner::net
