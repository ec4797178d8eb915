#include "desktop/line_cache.hpp"
#include "desktop/shaper.hpp"
#include "files.hpp"

namespace limner {
namespace {

class DesktopMedia final : public Media {
public:
    Bitmap loadImage(const std::string& path) override { return readImage(path); }

    ShapedLine shape(std::string_view line, const Font& font) override {
        FontLibrary::Stack& stack = text().fonts.stackFor(font);
        const LineCache::Key key{&stack, line};
        const ShapedLine* known = text().lines.find(key);
        return known ? *known : text().lines.add(key, text().shaper.shape(line, stack));
    }

    GlyphPicture drawGlyph(GlyphId glyph, GlyphStyle style) override {
        return text().fonts.face(glyph.face).draw(glyph.index, style);
    }

private:
    struct Text {
        FontLibrary fonts;
        Shaper shaper{fonts};
        LineCache lines;
    };

    /// A game without text never waits for the system's fonts to be listed.
    Text& text() {
        if (!text_) text_ = std::make_unique<Text>();
        return *text_;
    }

    std::unique_ptr<Text> text_;
};

} // namespace

std::unique_ptr<Media> openMedia() {
    return std::make_unique<DesktopMedia>();
}

} // namespace limner
