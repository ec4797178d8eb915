#include "page_text.hpp"

#include "quad_writer.hpp"
#include "sketch.hpp"

#include <array>

namespace limner::script {

LIMNER_IMPORT(useFont) void useFont(const char* families, std::size_t length, double size, bool bold, bool italic);
/// Leaves its width, ascent and descent in `sizes`.
LIMNER_IMPORT(measureLine) void measureLine(const char* text, std::size_t length, double* sizes);
/// In the font that was used last, from the start of its baseline. A `lineWidth` of 0 fills the letters.
LIMNER_IMPORT(drawLine)
void drawLine(const char* text, std::size_t length, double x, double y, Pixel color, double lineWidth, bool rounded);

ShapedLine PageTypesetter::shape(std::string_view line, const Font& font) {
    if (!measuresWidths) line = " ";
    useFont(font.families().data(), font.families().size(), font.size, font.bold, font.italic);
    std::array<double, 3> sizes{};
    measureLine(line.data(), line.size(), sizes.data());
    return {{}, sizes[0] / font.size, sizes[1] / font.size, sizes[2] / font.size};
}

void TextSketcher::sketch(std::string_view text, const TextStyle& style, const Transform& toPixels, Color color,
                          double alpha) {
    fonts_.measuresWidths = style.align != Align::Left || style.background.a > 0 || style.wrapWidth > 0 ||
                            style.markup || style.reveal < static_cast<double>(text.size());
    const TextBox measured = layout_.layOut(fonts_, text, style);
    if (!text.empty())
        sketchBox(boxTransform(toPixels, measured.box), quadColor(style.background, alpha, Blend::Normal));

    const bool plain = toPixels.xAxis == Point{1, 0} && toPixels.yAxis == Point{0, 1};
    origin_ = plain ? toPixels.origin : Point{};
    alpha_ = alpha;
    if (!plain) enter(toPixels);
    draw(layout_, style, color);
    if (!plain) leave();
}

void TextSketcher::drawWords(std::string_view words, const Font& font, Point lineStart, double x, const Ink& ink) {
    useFont(font.families().data(), font.families().size(), font.size, font.bold, font.italic);
    drawLine(words.data(), words.size(), origin_.x + lineStart.x + x, origin_.y + lineStart.y,
             bytesOf(ink.color.withAlpha(ink.color.a / 255.0 * alpha_)), ink.lineWidth, ink.use == Ink::Use::Outline);
}

// Canvas 2D cannot tint a picture, so it has no shadow or outline here, and keeps its own colours.
void TextSketcher::drawPicture(const Image& image, const std::optional<PixelRect>& from, const Rect& to,
                               const Ink& ink) {
    if (ink.use != Ink::Use::Face) return;
    const auto placed = images().place(image, from, boxTransform(Transform::translation(origin_), to));
    if (placed && !placed->texels.rect.empty())
        sketchImage(placed->shape, placed->texels, quadColor(ink.color, alpha_, Blend::Normal));
}

} // namespace limner::script
