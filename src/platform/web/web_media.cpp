// A browser shows no glyphs singly, so what stands for one here is a piece of a line: a word, a digit or an emoji.
// js/host/text.ts cuts, measures and draws them.
#include "files.hpp"
#include "font_families.hpp"
#include "web/canvas_pixels.hpp"

#include <limner/report.hpp>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <unordered_map>
#include <utility>

namespace limner {
namespace host {

struct LineMetrics {
    double width, ascent, descent;
};
struct Piece {
    double number, x, length, hasEmoji;
};

/// Each answers with a family's name as CSS wants it: an installed font's, or a file's.
LIMNER_IMPORT(escapeFamily) int escapeFamily(const char* name, std::size_t size);
LIMNER_IMPORT(fontFamilyOf) int fontFamilyOf(const char* path, std::size_t size);
LIMNER_IMPORT(isLoadingFonts) bool isLoadingFonts();
/// Answers with the line's Pieces. Their numbers last until forgetPieces(), and are never used again.
LIMNER_IMPORT(shapeLine)
int shapeLine(const char* line, std::size_t size, const char* families, bool bold, bool italic, LineMetrics* metrics);
LIMNER_IMPORT(forgetPieces) void forgetPieces();
/// Goes up whenever the pieces are forgotten: on request, or because a font has arrived.
LIMNER_IMPORT(pieceGeneration) int pieceGeneration();
/// Answers with the pixels of `place`, which is measured from the piece's origin. Lengths are in pixels. Where the
/// browser would scramble them it keeps the drawing instead, and returns its number. Otherwise it returns 0.
LIMNER_IMPORT(drawPiece)
int drawPiece(std::uint32_t number, double size, double stroke, double shift, bool inBlack, PixelRect* place);
LIMNER_IMPORT(uploadUnreadPiece) void uploadUnreadPiece(int drawing, int x, int y);
LIMNER_IMPORT(releaseUnreadPiece) void releaseUnreadPiece(int drawing);

} // namespace host

namespace {

/// Letters take the text's colour and emoji keep their own, so a piece that may hold both is two glyphs.
enum class Part : std::uint8_t { Whole, Letters, Emoji };

GlyphId idOf(std::uint32_t piece, Part part) {
    const std::uint32_t bits = piece << 2 | static_cast<std::uint32_t>(part);
    return {static_cast<std::uint16_t>(bits >> 16), static_cast<std::uint16_t>(bits)};
}

/// Only nearly, since some browsers add noise to what is read from a canvas, against fingerprinting.
bool isGray(Pixel pixel, Pixel level) {
    constexpr int noise = 4;
    const auto matches = [&](int shift) {
        return std::abs(static_cast<int>(pixel >> shift & 255) - static_cast<int>(level)) <= noise;
    };
    return matches(0) && matches(8) && matches(16);
}

bool isWhite(Pixel pixel) {
    return isGray(pixel, pixel >> 24);
}

/// Owns the browser's drawing of a piece.
class UnreadPiece {
public:
    explicit UnreadPiece(int drawing) : drawing_(drawing) {}
    UnreadPiece(const UnreadPiece&) = delete;
    UnreadPiece& operator=(const UnreadPiece&) = delete;
    ~UnreadPiece() { host::releaseUnreadPiece(drawing_); }

    void upload(int x, int y) const { host::uploadUnreadPiece(drawing_, x, y); }

private:
    int drawing_;
};

/// Letters cannot be told from emoji without the pixels, so a piece that has emoji is drawn whole, in its own colours.
GlyphPicture unreadGlyph(int drawing, Part part, const PixelRect& place) {
    const auto piece = std::make_shared<UnreadPiece>(drawing);
    if (part == Part::Letters) return {};
    return {Bitmap(place.width, place.height), place.x, place.y, part == Part::Emoji,
            [piece](int x, int y) { piece->upload(x, y); }};
}

std::string cssFamilies(std::string_view list) {
    std::string css;
    while (!list.empty()) {
        const std::string_view family = takeFamily(list);
        if (family.empty()) continue;
        try {
            const auto nameOf = isFontFile(family) ? host::fontFamilyOf : host::escapeFamily;
            css += host::takeReplyOrThrow(nameOf(family.data(), family.size())) + ",";
        } catch (const Error& error) {
            report("cannot load the font " + inQuotes(family) + ": " + error.what() + ". Using another");
        }
    }
    return css + "sans-serif";
}

class WebMedia final : public Media {
public:
    Bitmap loadImage(const std::string& path) override { return readImage(path); }
    bool isLoadingFonts() override { return host::isLoadingFonts(); }

    ShapedLine shape(std::string_view text, const Font& font) override {
        if (used_ > capacity) host::forgetPieces();
        if (const int now = host::pieceGeneration(); std::exchange(generation_, now) != now) {
            lines_.clear();
            used_ = 0;
        }
        const auto known = lines_.find(keyOf(text, font));
        const Line& line = known != lines_.end() ? *known->second : add(text, font);
        return {line.glyphs, line.metrics.width, line.metrics.ascent, line.metrics.descent};
    }

    GlyphPicture drawGlyph(GlyphId glyph, GlyphStyle style) override {
        const std::uint32_t bits = std::uint32_t{glyph.face} << 16 | glyph.index;
        const auto part = static_cast<Part>(bits & 3);
        PixelRect place;
        const auto draw = [&](bool inBlack) {
            return host::drawPiece(bits >> 2, style.size / 4.0, style.stroke / 4.0, style.shift / 4.0, inBlack, &place);
        };
        if (const int drawing = draw(false)) return unreadGlyph(drawing, part, place);
        Bitmap bitmap = takeCanvasPixels(place.width, place.height);
        std::vector<Pixel>& pixels = bitmap.pixels;
        if (part != Part::Whole) {
            // A letter's pixel is white when drawn in white, and black when drawn in black.
            draw(true);
            const Bitmap black = takeCanvasPixels(place.width, place.height);
            for (std::size_t i = 0; i < pixels.size(); ++i) {
                const bool ofLetter = isWhite(pixels[i]) && isGray(black.pixels[i], 0);
                if (ofLetter != (part == Part::Letters)) pixels[i] = 0;
            }
        }
        if (std::all_of(pixels.begin(), pixels.end(), [](Pixel pixel) { return pixel == 0; })) return {};
        const bool colored = part == Part::Emoji || !std::all_of(pixels.begin(), pixels.end(), isWhite);
        return {std::move(bitmap), place.x, place.y, colored};
    }

private:
    /// The lines that are kept weigh about this many bytes at most, so that a label which keeps changing is no leak.
    static constexpr std::size_t capacity = 4 << 20;

    struct Key {
        const char* families; // a Font's list is interned
        int style;
        std::string_view text;
        friend bool operator==(const Key&, const Key&) = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const {
            return std::hash<std::string_view>()(key.text) + reinterpret_cast<std::uintptr_t>(key.families) + key.style;
        }
    };
    static Key keyOf(std::string_view text, const Font& font) {
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is interned, so its address is its identity
        return {font.families().data(), (font.bold ? 2 : 0) + (font.italic ? 1 : 0), text};
    }

    struct Line {
        std::string text; // which its key refers to
        host::LineMetrics metrics{};
        std::vector<ShapedLine::Glyph> glyphs;
    };

    const Line& add(std::string_view text, const Font& font) {
        auto made = std::make_unique<Line>();
        Line& line = *made;
        line.text = text;
        lines_[keyOf(line.text, font)] = std::move(made);
        const std::string families = cssFamilies(font.families());
        const std::string pieces = host::takeReply(
            host::shapeLine(text.data(), text.size(), families.c_str(), font.bold, font.italic, &line.metrics));
        for (std::size_t at = 0; at < pieces.size(); at += sizeof(host::Piece)) {
            host::Piece piece{};
            std::memcpy(&piece, &pieces[at], sizeof piece);
            const auto place = [&](Part part) {
                line.glyphs.push_back({idOf(static_cast<std::uint32_t>(piece.number), part),
                                       static_cast<float>(piece.x), 0, static_cast<float>(piece.length)});
            };
            place(piece.hasEmoji != 0 ? Part::Letters : Part::Whole);
            if (piece.hasEmoji != 0) place(Part::Emoji);
        }
        constexpr std::size_t bookkeeping = 128;
        used_ += text.size() + pieces.size() + bookkeeping;
        return line;
    }

    std::unordered_map<Key, std::unique_ptr<Line>, KeyHash> lines_;
    std::size_t used_ = 0;
    int generation_ = 0;
};

} // namespace

std::unique_ptr<Media> openMedia() {
    return std::make_unique<WebMedia>();
}

} // namespace limner
