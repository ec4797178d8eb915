#include "unicode.hpp"

#include "unicode_table.hpp"

#include <algorithm>

namespace limner {
namespace {

constexpr CodePoint badByte{0xfffd, 1};

/// Calls `visit` with each range's first code point and its kind, for as long as that code point is below `end`.
template <class Visit>
constexpr void forEachRange(char32_t end, Visit visit) {
    std::size_t at = 0;
    for (char32_t first = 0; first < end;) {
        visit(first, unicode_table::ranges[at++]);
        for (int shift = 0, byte = 128; byte >= 128; shift += 7) {
            byte = unicode_table::ranges[at++];
            first += (byte & 127) << shift;
        }
    }
}

constexpr auto asciiKinds = [] {
    std::array<std::uint8_t, 128> kinds{};
    forEachRange(128, [&](char32_t first, std::uint8_t kind) {
        for (char32_t code = first; code < 128; ++code) kinds[code] = kind;
    });
    return kinds;
}();

/// The table in a form that can be searched. It is unpacked on first use, which keeps a page's download small.
class RangeIndex {
public:
    RangeIndex() {
        std::size_t count = 0;
        forEachRange(0x110000, [&](char32_t first, std::uint8_t kind) { entries_[count++] = first << 8 | kind; });
    }

    std::uint8_t kindOf(char32_t code) const {
        return *(std::upper_bound(entries_.begin(), entries_.end(), code << 8 | 255) - 1) & 255;
    }

private:
    std::array<char32_t, unicode_table::rangeCount> entries_{};
};

} // namespace

CodePointProperties propertiesOf(char32_t code) {
    if (code < asciiKinds.size()) return unicode_table::kinds[asciiKinds[code]];
    static const RangeIndex index;
    CodePointProperties found = unicode_table::kinds[index.kindOf(code)];
    // Every 28th Hangul syllable has no final consonant.
    if (found.line == LineClass::H3 && (code - 0xac00) % 28 == 0)
        found = {LineClass::H2, GraphemeClass::LV, found.direction};
    return found;
}

CodePoint codePointAt(std::string_view text, std::size_t at) {
    const auto lead = static_cast<std::uint8_t>(text[at]);
    if (lead < 0x80) return {lead, 1};
    const std::size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc0 || lead > 0xf4 || length > text.size() - at) return badByte;
    char32_t code = lead & (0x7f >> length);
    for (const char byte : text.substr(at + 1, length - 1)) {
        if ((byte & 0xc0) != 0x80) return badByte;
        code = code << 6 | (byte & 0x3f);
    }
    constexpr std::array<char32_t, 3> leastCodes{0x80, 0x800, 0x10000};
    const bool isSurrogate = code >= 0xd800 && code < 0xe000;
    return code < leastCodes[length - 2] || code > 0x10ffff || isSurrogate ? badByte : CodePoint{code, length};
}

CodePoint codePointBefore(std::string_view text, std::size_t at) {
    std::size_t start = at - 1;
    while (start > 0 && at - start < 4 && (text[start] & 0xc0) == 0x80) --start;
    const CodePoint found = codePointAt(text, start);
    return start + found.length == at ? found : badByte;
}

TextDirection bidiDirection(std::string_view paragraph) {
    constexpr std::uint8_t leadOfHebrew = 0xd6; // no earlier code point runs from right to left
    if (std::all_of(paragraph.begin(), paragraph.end(), [](std::uint8_t byte) { return byte < leadOfHebrew; }))
        return TextDirection::Neutral;
    TextDirection first = TextDirection::Neutral;
    for (std::size_t at = 0; at < paragraph.size();) {
        const auto [code, length] = codePointAt(paragraph, at);
        const TextDirection direction = propertiesOf(code).direction;
        if (first == TextDirection::Neutral) first = direction;
        if (direction == TextDirection::RightToLeft) return first;
        at += length;
    }
    return TextDirection::Neutral;
}

} // namespace limner
