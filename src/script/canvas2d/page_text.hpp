#pragma once

#include "text_pen.hpp"

namespace limner::script {

/// The browser measures and draws whole lines, so these have no glyphs.
class PageTypesetter final : public Typesetter {
public:
    /// It has the icons and bitmap fonts of `media`.
    explicit PageTypesetter(const Media& media) { assets = media.assets; }

    ShapedLine shape(std::string_view line, const Font& font) override;

    /// Without it, a space is measured in place of each line. That is as high, and the page remembers it.
    bool measuresWidths = true;
};

/// Draws text and its background with Canvas 2D.
class TextSketcher final : TextPen {
public:
    TextSketcher(const Media& media, ImagePainter& pictures) : TextPen(pictures), fonts_(media) {}

    void sketch(std::string_view text, const TextStyle& style, const Transform& toPixels, Color color, double alpha);

private:
    void drawWords(std::string_view words, const Font& font, Point lineStart, double x, const Ink& ink) override;
    void drawPicture(const Image& image, const std::optional<PixelRect>& from, const Rect& to, const Ink& ink) override;

    PageTypesetter fonts_;
    TextLayout layout_;
    Point origin_; // of the text that is being drawn, in the context's coordinates
    double alpha_ = 1;
};

} // namespace limner::script
