#include "text_box.hpp"

namespace limner {

double lineStart(Align align, double width) {
    if (align == Align::Left) return 0;
    return align == Align::Center ? -width / 2 : -width;
}

TextBox measureText(Typesetter* media, std::string_view text, const TextStyle& style) {
    if (!media) return {};
    const double size = style.font.size;
    double width = 0;
    double ascent = 0;
    double descent = 0;
    int lines = 0;
    forEachLine(text, [&](std::string_view words) {
        const ShapedLine line = media->shape(words, style.font);
        width = std::max(width, line.width * size);
        ascent = line.ascent * size;
        descent = line.descent * size;
        ++lines;
    });

    const double lineHeight = std::max(ascent + descent, 1.2 * size);
    const double furtherLines = (lines - 1) * lineHeight;
    // Top, middle and bottom are the em square's, which the baseline divides as it does the ascent and descent.
    const double emAscent = ascent + descent > 0 ? size * ascent / (ascent + descent) : 0;
    double baseline = 0;
    switch (style.baseline) {
    case Baseline::Top: baseline = emAscent; break;
    case Baseline::Hanging: baseline = 0.8 * ascent; break;
    case Baseline::Middle: baseline = emAscent - (size + furtherLines) / 2; break;
    case Baseline::Alphabetic: break;
    case Baseline::Bottom: baseline = emAscent - size - furtherLines; break;
    }

    const Rect box{lineStart(style.align, width) - style.paddingX / 2, baseline - ascent - style.paddingY / 2,
                   width + style.paddingX, ascent + descent + furtherLines + style.paddingY};
    return {box, width, baseline, lineHeight};
}

} // namespace limner
