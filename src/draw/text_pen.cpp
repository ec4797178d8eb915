#include "text_pen.hpp"

#include "bitmap_font.hpp"
#include "saturated.hpp"

namespace limner {
namespace {

/// In ems above the baseline: about half the height of a capital.
constexpr double iconCenter = 0.36;

Color fadedBy(Color color, Color opacity) {
    return {color.r, color.g, color.b, (color.a * opacity.a + 127) / 255};
}

} // namespace

void TextPen::draw(TextLayout& layout, const TextStyle& style, Color color) {
    using enum Ink::Use;
    layout.keepFirst(style.reveal);
    const double faceLine = style.stroke ? 1 : 0;
    const double outlineLine = style.outline.a > 0 ? limited(2 * style.outlineWidth, 0, style.font.size) : 0;
    if (style.shadow.a > 0) {
        const Color shadow = fadedBy(style.shadow, color);
        if (outlineLine > 0) drawRuns(layout, style.shadowOffset, {Outline, shadow, outlineLine});
        drawRuns(layout, style.shadowOffset, {Shadow, shadow, faceLine});
    }
    if (outlineLine > 0) drawRuns(layout, {}, {Outline, fadedBy(style.outline, color), outlineLine});
    drawRuns(layout, {}, {Face, color, faceLine});
}

void TextPen::drawRuns(TextLayout& layout, Point offset, const Ink& ink) {
    for (const TextRun& run : layout.runs()) {
        const TextSpan& span = *run.span;
        const Font font = layout.fontOf(span);
        const Point lineStart = run.lineStart + offset;
        Ink own = ink;
        if (ink.use == Ink::Use::Face && span.color) own.color = fadedBy(*span.color, ink.color);

        if (span.icon)
            drawIcon(*span.icon, lineStart + Point{run.x, 0}, font.size, ink);
        else if (const BitmapFont* bitmap = layout.bitmapFont())
            drawBitmapGlyphs(*bitmap, run.text, lineStart + Point{run.x, 0}, font.size, own);
        else
            drawWords(layout.shapingText(run), font, lineStart, run.x, own);
    }
}

// It is fitted into an em square, so that the layout does not depend on whether its file has arrived.
void TextPen::drawIcon(const Image& icon, Point at, double size, Ink ink) {
    lacksPictures = lacksPictures || images_.isLoading(icon);
    const Point pixels = images_.size(icon);
    if (!(pixels.x > 0 && pixels.y > 0)) return;
    const Point shown = pixels * (size / std::max(pixels.x, pixels.y));
    if (ink.use == Ink::Use::Face) ink.color = fadedBy(Color::white(), ink.color);
    drawPicture(icon, {}, {at.x + (size - shown.x) / 2, at.y - iconCenter * size - shown.y / 2, shown.x, shown.y}, ink);
}

void TextPen::drawBitmapGlyphs(const BitmapFont& font, std::string_view words, Point at, double size, const Ink& ink) {
    const double scale = size / font.size;
    font.forEachGlyph(words, [&](const BitmapFont::Glyph& glyph, double pen) {
        if (glyph.source.empty()) return;
        lacksPictures = lacksPictures || images_.isLoading(font.pages[glyph.page]);
        const Point corner = at + (glyph.offset + Point{pen, -font.base}) * scale;
        drawPicture(font.pages[glyph.page], glyph.source,
                    {corner.x, corner.y, glyph.source.width * scale, glyph.source.height * scale}, ink);
    });
}

} // namespace limner
