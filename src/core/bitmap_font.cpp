#include "bitmap_font.hpp"

#include "escapes.hpp"

#include <limner/report.hpp>

namespace limner {

const BitmapFont::Glyph* BitmapFont::glyphFor(char32_t code) const {
    using enum GraphemeClass;
    constexpr char32_t noBreakSpace = 0xa0;
    constexpr char32_t softHyphen = 0xad; // a font has a picture for it, but the layout adds a hyphen where it breaks
    if (code == softHyphen) return nullptr;
    auto found = glyphs.find(code == '\t' || code == noBreakSpace ? ' ' : code);
    if (found != glyphs.end()) return &found->second;
    if (among<CR, LF, Control, Extend, ZWJ>(propertiesOf(code).grapheme)) return nullptr;

    std::string name = "U+";
    for (int shift = code > 0xffff ? 16 : 8; shift >= 0; shift -= 8) name += hexOf(code >> shift, "0123456789ABCDEF");
    report("the font " + inQuotes(path) + " lacks the character " + name);
    found = glyphs.find('?');
    return found != glyphs.end() ? &found->second : nullptr;
}

} // namespace limner
