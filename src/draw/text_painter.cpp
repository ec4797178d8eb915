#include "text_painter.hpp"

#include <algorithm>

namespace limner {
namespace {

/// Larger glyphs are drawn at this many pixels to the em and magnified, which bounds their memory.
constexpr double largestGlyph = 512;
/// How many ems a glyph may stray from its origin, for culling.
constexpr double overhang = 3;

std::uint16_t quarters(double pixels) {
    return static_cast<std::uint16_t>(pixels * 4 + 0.5);
}

} // namespace

const AtlasEntry& TextPainter::glyph(GlyphId id, GlyphStyle style) {
    const Atlas::Key key{std::uint64_t{1} << 63 | std::uint64_t{id.face} << 16 | id.index,
                         std::uint64_t{style.size} << 32 | std::uint64_t{style.stroke} << 16 | style.shift};
    RecentGlyph& recent = recent_[(id.index * 4 + style.shift + style.size * 37 + style.stroke * 101) % recent_.size()];
    if (recent.key == key) return *recent.entry;
    const AtlasEntry* known = atlas_.find(key);
    recent = {key, known ? known : &atlas_.add(key, media_.drawGlyph(id, style))};
    return *recent.entry;
}

void TextPainter::paint(std::string_view text, const TextStyle& style, const Transform& toPixels, Color color,
                        double alpha, Blend blend, bool pixelArt) {
    const double size = style.font.size;
    const double zoom = std::sqrt(std::abs(toPixels.determinant()));
    const double emPixels = size * zoom;
    if (text.empty() || !(size > 0 && emPixels >= 0.25 && emPixels <= Quad::maxCoordinate)) return;

    const TextBox measured = layout().layOut(media_, text, style);
    const Transform box = boxTransform(toPixels, measured.box);
    if (style.background.a > 0 && measured.box.width > 0 && measured.box.height > 0 && writer_.inView(box))
        writer_.box(box, quadColor(style.background, alpha, blend));

    // Unrotated text is copied 1:1. Other text is filtered from a few sizes, so that it does not flood the atlas.
    const bool level =
        isUpright(toPixels) && toPixels.xAxis.x == toPixels.yAxis.y && toPixels.xAxis.x > 0 && emPixels <= largestGlyph;
    const double drawnPixels = level ? emPixels : std::min(4 * std::ceil(emPixels / 4), largestGlyph);
    brush_ = {toPixels, zoom, level, drawnPixels, alpha, blend, pixelArt};
    drawLayout(style, color);
}

void TextPainter::drawWords(const TextRun& run, const Font& font, Point lineStart, const Ink& ink) {
    const auto& [toPixels, zoom, level, drawnPixels, alpha, blend, pixelArt] = brush_;
    const double texel = font.size / drawnPixels;
    GlyphStyle glyphStyle{.size = quarters(drawnPixels)};
    if (ink.lineWidth > 0) glyphStyle.stroke = quarters(std::clamp(ink.lineWidth / texel, 0.25, drawnPixels + 1));

    const Pixel rgba = quadColor(ink.color, alpha, blend);
    const Pixel emojiRgba = ink.use == Ink::Use::Face ? quadColor({255, 255, 255, ink.color.a}, alpha, blend) : rgba;
    const Point emBounds = halfSizeOf(toPixels) * font.size;
    // An unrotated line snaps to whole pixels, like the images beside it. Its glyphs keep their quarter-pixel offsets.
    const Point corner{std::floor(toPixels(lineStart).x + 0.49), std::floor(toPixels(lineStart).y + 0.49)};

    for (const ShapedLine::Glyph& shaped : layout().shape(run).glyphs) {
        const Point offset = Point{shaped.x, shaped.y} * font.size + Point{run.x, 0};
        if (!writer_.inView(toPixels(lineStart + offset), emBounds * (overhang + shaped.length))) continue;
        const double across = std::round(offset.x * zoom * 4) / 4;
        const Point whole{std::floor(across), shaped.y == 0 ? 0 : std::round(offset.y * zoom)};
        glyphStyle.shift = level ? static_cast<std::uint16_t>((across - whole.x) * 4) : 0;
        const AtlasEntry& entry = glyph(shaped.id, glyphStyle);
        if (entry.colored && ink.use == Ink::Use::Outline) continue; // an emoji has no edge to stroke

        const Transform fromTexels = level ? Transform::translation(corner + whole)
                                           : toPixels * Transform{{texel, 0}, {0, texel}, lineStart + offset};
        const Transform shape = boxTransform(
            fromTexels, {1.0 * entry.left, 1.0 * entry.top, 1.0 * entry.rect.width, 1.0 * entry.rect.height});
        if (!entry.rect.empty() && writer_.inView(shape))
            writer_.image(shape, entry, entry.colored ? emojiRgba : rgba, false);
    }
}

void TextPainter::drawPicture(const Image& image, const std::optional<PixelRect>& from, const Rect& to,
                              const Ink& ink) {
    const ImagePainter::Form form{.silhouette = ink.use == Ink::Use::Shadow,
                                  .outline = ink.use == Ink::Use::Outline ? ink.lineWidth / 2 * brush_.zoom : 0};
    images().paint(image, from, boxTransform(brush_.toPixels, to), quadColor(ink.color, brush_.alpha, brush_.blend),
                   brush_.pixelArt, form);
}

} // namespace limner
