#include "page_text.hpp"

#include "quad_writer.hpp"
#include "sketch.hpp"
#include "text_box.hpp"

#include <array>

namespace limner::script {

LIMNER_IMPORT(useFont) void useFont(const char* families, std::size_t length, double size, bool bold, bool italic);
/// Leaves its width, ascent and descent in `sizes`.
LIMNER_IMPORT(measureLine) void measureLine(const char* text, std::size_t length, double* sizes);
/// In the font that was used last, from the start of its baseline.
LIMNER_IMPORT(drawLine)
void drawLine(const char* text, std::size_t length, double x, double y, Pixel color, bool stroke);

ShapedLine PageTypesetter::shape(std::string_view line, const Font& font) {
    if (!widths_) line = " ";
    useFont(font.families().data(), font.families().size(), font.size, font.bold, font.italic);
    std::array<double, 3> sizes{};
    measureLine(line.data(), line.size(), sizes.data());
    return {{}, sizes[0] / font.size, sizes[1] / font.size, sizes[2] / font.size};
}

void sketchText(std::string_view text, const TextStyle& style, const Transform& toPixels, Color color, double alpha) {
    PageTypesetter fonts(style.align != Align::Left || style.background.a > 0);
    const TextBox measured = measureText(&fonts, text, style);
    if (!text.empty())
        sketchBox(boxTransform(toPixels, measured.box), quadColor(style.background, alpha, Blend::Normal));

    const bool plain = toPixels.xAxis == Point{1, 0} && toPixels.yAxis == Point{0, 1};
    Point at = plain ? toPixels.origin : Point{};
    at.y += measured.firstBaseline;
    if (!plain) enter(toPixels);
    forEachLine(text, [&](std::string_view line) {
        const bool alone = line.size() == text.size();
        const double width = alone ? measured.width : fonts.shape(line, style.font).width * style.font.size;
        drawLine(line.data(), line.size(), at.x + lineStart(style.align, width), at.y,
                 bytesOf(color.withAlpha(color.a / 255.0 * alpha)), style.stroke);
        at.y += measured.lineHeight;
    });
    if (!plain) leave();
}

} // namespace limner::script
