#pragma once

#include "media.hpp"
#include "quad_writer.hpp"
#include "text_pen.hpp"

namespace limner {

/// Draws text and its background box. Glyphs are drawn for the size that they have on screen, so they stay sharp
/// under any zoom or pixel density.
class TextPainter final : TextPen {
public:
    TextPainter(Media& media, Atlas& atlas, QuadWriter& writer, ImagePainter& pictures)
        : TextPen(pictures), media_(media), atlas_(atlas), writer_(writer) {}

    /// `toPixels` maps from the text's own x and y. `pixelArt` is for icons and bitmap fonts.
    void paint(std::string_view text, const TextStyle& style, const Transform& toPixels, Color color, double alpha,
               Blend blend, bool pixelArt);

    using TextPen::lacksPictures;

private:
    /// What holds for all of the text that is being painted.
    struct Brush {
        Transform toPixels;
        double zoom = 1;
        bool level = true;      ///< Whether glyphs are copied 1:1.
        double drawnPixels = 0; ///< To the em, in the atlas.
        double alpha = 1;
        Blend blend = Blend::Normal;
        bool pixelArt = false;
    };

    void drawWords(std::string_view words, const Font& font, Point lineStart, double x, const Ink& ink) override;
    void drawPicture(const Image& image, const std::optional<PixelRect>& from, const Rect& to, const Ink& ink) override;
    const AtlasEntry& glyph(GlyphId id, GlyphStyle style);

    Media& media_;
    Atlas& atlas_;
    QuadWriter& writer_;
    TextLayout layout_;
    Brush brush_;
};

} // namespace limner
