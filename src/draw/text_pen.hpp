#pragma once

#include "image_painter.hpp"
#include "text_layout.hpp"

namespace limner {

/// Draws the text that its layout holds: first its shadow, then its outline, and then its face. A subclass puts the
/// runs and pictures on its own surface. Places are measured from the text's x and y.
class TextPen {
public:
    TextPen(const TextPen&) = delete;
    TextPen& operator=(const TextPen&) = delete;

    /// Set when an icon or a bitmap font's page is left out because a browser is still loading it.
    bool lacksPictures = false;

protected:
    struct Ink {
        enum class Use : std::uint8_t { Shadow, Outline, Face };

        Use use;
        Color color;
        double lineWidth; ///< Of a stroke that is centred on the letters' edges. 0 fills them.
    };

    explicit TextPen(ImagePainter& images) : images_(images) {}
    virtual ~TextPen() = default;

    /// The alpha of `color` fades all of it.
    void drawLayout(const TextStyle& style, Color color);
    TextLayout& layout() { return layout_; }
    ImagePainter& images() const { return images_; }

    /// `lineStart` takes the place of the run's own.
    virtual void drawWords(const TextRun& run, const Font& font, Point lineStart, const Ink& ink) = 0;
    /// An icon, or a glyph of a bitmap font.
    virtual void drawPicture(const Image& image, const std::optional<PixelRect>& from, const Rect& to,
                             const Ink& ink) = 0;

private:
    void drawRuns(Point offset, const Ink& ink);
    void drawIcon(const Image& icon, Point at, double size, Ink ink);
    void drawBitmapGlyphs(const BitmapFont& font, std::string_view words, Point at, double size, const Ink& ink);

    ImagePainter& images_;
    TextLayout layout_;
};

} // namespace limner
