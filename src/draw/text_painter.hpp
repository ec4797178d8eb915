#pragma once

#include "media.hpp"
#include "quad_writer.hpp"

namespace limner {

/// Draws text and its background box. Glyphs are drawn for the size that they have on screen, so they stay sharp
/// under any zoom or pixel density.
class TextPainter {
public:
    TextPainter(Media& media, Atlas& atlas, QuadWriter& writer) : media_(media), atlas_(atlas), writer_(writer) {}

    /// `toPixels` maps from the text's own x and y.
    void paint(std::string_view text, const TextStyle& style, const Transform& toPixels, Color color, double alpha,
               Blend blend);

private:
    const AtlasEntry& glyph(GlyphId id, GlyphStyle style);

    Media& media_;
    Atlas& atlas_;
    QuadWriter& writer_;
};

} // namespace limner
