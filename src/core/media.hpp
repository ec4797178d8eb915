#pragma once

#include "bitmap.hpp"
#include "text_assets.hpp"

#include <limner/font.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace limner {

class TextLayout;

/// One glyph of one face.
struct GlyphId {
    std::uint16_t face = 0;
    std::uint16_t index = 0;
};

/// A line of text, set from left to right whatever its script. Lengths are in ems, so that one setting serves every
/// size.
struct ShapedLine {
    struct Glyph {
        GlyphId id;
        float x = 0; ///< From the start of the baseline.
        float y = 0;
        float length = 0; ///< If it is a whole word, as a browser's are.
    };

    std::span<const Glyph> glyphs;
    double width = 0;
    double ascent = 0;
    double descent = 0;
};

/// How a glyph is wanted. Lengths are in quarter pixels.
struct GlyphStyle {
    std::uint16_t size = 0;
    std::uint16_t stroke = 0; ///< The width of its outline; 0 fills it.
    std::uint16_t shift = 0;  ///< How far right of a pixel's edge its origin lies.
};

/// Copies a picture whose pixels a browser withholds into the bound GL texture, with its corner at (x, y).
using TextureUpload = std::function<void(int x, int y)>;

struct GlyphPicture {
    Bitmap bitmap; ///< White unless `colored`, with a clear border.
    int left = 0;  ///< Where the bitmap's corner lies, from the glyph's origin.
    int top = 0;
    bool colored = false;
    TextureUpload upload{}; ///< If it is set, the bitmap is blank and gives only the size.
};

/// What the simulation needs of fonts.
class Typesetter {
public:
    Typesetter() = default;
    Typesetter(const Typesetter&) = delete;
    Typesetter& operator=(const Typesetter&) = delete;
    virtual ~Typesetter() = default;

    /// The glyphs are valid until the next call.
    virtual ShapedLine shape(std::string_view line, const Font& font) = 0;

    std::shared_ptr<TextAssets> assets = std::make_shared<TextAssets>();
    /// measureText() keeps its memory here between calls.
    std::shared_ptr<TextLayout> spareLayout;
};

/// The files and fonts of the system that a game runs on. The platform provides it, and drawing uses it.
class Media : public Typesetter {
public:
    /// Empty while a browser is still loading it. Throws an Error that gives the cause.
    virtual Bitmap loadImage(const std::string& path) = 0;
    virtual GlyphPicture drawGlyph(GlyphId glyph, GlyphStyle style) = 0;
    /// Whether a browser is still loading a font file that text has asked for.
    virtual bool isLoadingFonts() { return false; }
};

} // namespace limner
