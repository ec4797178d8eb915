#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

// Decodes UTF-8, and looks up the properties of Unicode 15.0 that text layout needs.
namespace limner {

/// The classes of UAX 14, after its rule LB1. WideOP is an OP of East Asian width.
enum class LineClass : std::uint8_t {
    // clang-format off
    AL, B2, BA, BB, BK, CB, CL, CM, CP, CR, EB, EM, EX, GL, H2, H3, HL, HY, ID,
    IN, IS, JL, JT, JV, LF, NS, NU, OP, PO, PR, QU, RI, SP, SY, WJ, ZW, ZWJ, WideOP,
    // clang-format on
};

/// The Grapheme_Cluster_Break values of UAX 29, and Extended_Pictographic.
enum class GraphemeClass : std::uint8_t {
    // clang-format off
    Other, CR, LF, Control, Extend, ZWJ, RegionalIndicator, Prepend, SpacingMark, L, V, T, LV, LVT, Pictographic,
    // clang-format on
};

enum class TextDirection : std::uint8_t { Neutral, LeftToRight, RightToLeft };

struct CodePointProperties {
    LineClass line;
    GraphemeClass grapheme;
    TextDirection direction;
};

CodePointProperties propertiesOf(char32_t code);

/// Whether a class is one of those listed.
template <auto... Listed, class Class>
constexpr bool among(Class which) {
    constexpr std::uint64_t set = ((std::uint64_t{1} << static_cast<int>(Listed)) | ...);
    return (set >> static_cast<int>(which) & 1) != 0;
}

struct CodePoint {
    char32_t code;
    std::size_t length; ///< In bytes.
};

/// The code point that starts at an offset within the text. A byte that is not UTF-8 is U+FFFD by itself.
CodePoint codePointAt(std::string_view text, std::size_t at);
/// The code point that ends at an offset above 0.
CodePoint codePointBefore(std::string_view text, std::size_t at);

/// The direction of a paragraph's first letter, or Neutral if nothing in it runs from right to left.
TextDirection bidiDirection(std::string_view paragraph);

} // namespace limner
