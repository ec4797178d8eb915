#pragma once

#include "unicode.hpp"

#include <limner/image.hpp>

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

namespace limner {

/// A font whose glyphs are parts of images. Lengths are in the images' pixels.
struct BitmapFont {
    struct Glyph {
        int page = 0;
        PixelRect source;
        Point offset; ///< From the pen, at the top of the line.
        double advance = 0;
    };

    std::string path;
    double size = 0; ///< The Font::size at which it is drawn 1:1.
    double lineHeight = 0;
    double base = 0; ///< From the top of a line to its baseline.
    std::vector<Image> pages;
    std::unordered_map<char32_t, Glyph> glyphs;
    std::unordered_map<std::uint64_t, double> kerning; ///< By pairOf().

    static constexpr std::uint64_t pairOf(char32_t first, char32_t second) {
        return std::uint64_t{first} << 32 | second;
    }

    /// Null for a code point that takes no room. One that the font lacks is reported, and gives its question mark.
    const Glyph* glyphFor(char32_t code) const;

    /// Calls `visit` with each glyph of a line and the pen's x. Returns the line's width.
    template <class Visit>
    double forEachGlyph(std::string_view line, Visit visit) const {
        double pen = 0;
        char32_t previous = 0;
        for (std::size_t at = 0; at < line.size();) {
            const auto [code, length] = codePointAt(line, at);
            at += length;
            const Glyph* glyph = glyphFor(code);
            if (!glyph) continue;
            if (const auto pair = kerning.find(pairOf(previous, code)); pair != kerning.end()) pen += pair->second;
            visit(*glyph, pen);
            pen += glyph->advance;
            previous = code;
        }
        return pen;
    }
};

} // namespace limner
