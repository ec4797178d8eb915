// Reads AngelCode's BMFont files, in the text and XML forms.
#include "bitmap_font.hpp"
#include "formats.hpp"
#include "node.hpp"
#include "strings.hpp"

namespace limner {
namespace {

constexpr int maxFontPages = 256;
constexpr int maxCodePoint = 0x10ffff;

/// Gives each line of the text form, such as `page id=0 file="a b.png"`, as the element that the XML form has.
Node parseFontLines(std::string_view text) {
    TreeBuilder tree;
    tree.open("font");
    for (int number = 1; !text.empty(); ++number) {
        std::string_view line = trimmed(takeUntil(text, "\n"));
        if (line.empty()) continue;
        tree.open(takeUntil(line, " \t")).line = number;
        while (!(line = trimmed(line)).empty()) {
            const std::string_view name = takeUntil(line, "=");
            const bool isQuoted = line.starts_with('"');
            line.remove_prefix(isQuoted ? 1 : 0);
            tree.addAttribute(std::string(name), std::string(takeUntil(line, isQuoted ? "\"" : " \t")));
        }
        tree.close();
    }
    return tree.finish();
}

Node parseFont(std::string_view bytes) {
    if (bytes.starts_with("BMF")) throw Error("it is in BMFont's binary form; export it as text or XML");
    const std::string_view text = trimmed(withoutByteOrderMark(bytes));
    if (text.starts_with('<')) return parseXml(bytes);
    if (!text.starts_with("info")) throw Error("it is not a BMFont file, which starts with \"info\" or is XML");
    return parseFontLines(withoutByteOrderMark(bytes));
}

/// Visits the elements of a name. XML has them inside one more element, such as <chars>.
template <class Visit>
void forEachNamed(const Node& root, std::string_view name, Visit visit) {
    for (const Node& child : root.children) {
        if (child.name == name) visit(child);
        for (const Node& inner : child.children)
            if (inner.name == name) visit(inner);
    }
}

/// Some tools write fractions.
double lengthOf(const Node& node, std::string_view attribute, double least, std::optional<double> fallback = {}) {
    const double length = node.number(attribute, fallback);
    if (length < least || length > Image::maxSide) node.failAttribute(attribute, "a length in pixels");
    return length;
}

/// Returns the pages' sizes.
std::vector<Point> readFontPages(const Node& root, const Files& files, BitmapFont& font) {
    std::vector<Point> sizes;
    const Node* failed = nullptr; // every page is asked for first, so that a browser fetches them together
    forEachNamed(root, "page", [&](const Node& page) {
        const std::size_t id = page.integer("id", 0, maxFontPages - 1);
        sizes.resize(std::max(sizes.size(), id + 1));
        font.pages.resize(sizes.size());
        font.pages[id] = Image(pathBeside(font.path, page.string("file")));
        const std::optional<Point> size = files.imageSize(font.pages[id]);
        if (!size && !failed) failed = &page;
        sizes[id] = size.value_or(Point{});
    });
    if (failed) failed->fail("names the image " + inQuotes(failed->string("file")) + ", which cannot be loaded");
    return sizes;
}

BitmapFont::Glyph readFontGlyph(const Node& node, const std::vector<Point>& pageSizes) {
    const auto side = [&](std::string_view attribute) { return node.integer(attribute, 0, Image::maxSide); };
    const BitmapFont::Glyph glyph{node.integer("page", 0, maxFontPages - 1, 0),
                                  {side("x"), side("y"), side("width"), side("height")},
                                  {node.number("xoffset", 0), node.number("yoffset", 0)},
                                  node.number("xadvance")};
    if (glyph.source.empty()) return glyph;
    if (glyph.page >= static_cast<int>(pageSizes.size()) || pageSizes[glyph.page] == Point{})
        node.failAttribute("page", "the id of one of the font's pages");
    const auto& [x, y, width, height] = glyph.source;
    if (x + width > pageSizes[glyph.page].x || y + height > pageSizes[glyph.page].y)
        node.fail("lies outside its page's image");
    return glyph;
}

} // namespace

BitmapFont readBitmapFont(const std::string& path, const Files& files) {
    const Node root = parseFont(files.read(path));
    const Node* info = root.child("info");
    const Node* common = root.child("common");
    if (!info || !common) throw Error(R"(it lacks the "info" or the "common" of a BMFont file)");
    if (common->flag("packed")) common->fail("packs glyphs into colour channels; export the font without that");

    BitmapFont font;
    font.path = path;
    font.lineHeight = lengthOf(*common, "lineHeight", 1);
    font.base = lengthOf(*common, "base", -Image::maxSide);
    // A negative size is of the characters, and not of the cell.
    const double size = std::abs(lengthOf(*info, "size", -Image::maxSide, 0));
    font.size = size >= 1 ? size : font.lineHeight;

    const std::vector<Point> pageSizes = readFontPages(root, files, font);
    forEachNamed(root, "char", [&](const Node& node) {
        const int id = node.integer("id", -1, maxCodePoint); // -1 is BMFont's picture of a missing character
        if (id >= 0) font.glyphs[id] = readFontGlyph(node, pageSizes);
    });
    if (font.glyphs.empty()) throw Error("it has no characters");
    font.glyphs.try_emplace(' ', BitmapFont::Glyph{0, {}, {}, font.size / 4});
    forEachNamed(root, "kerning", [&](const Node& node) {
        const auto code = [&](std::string_view attribute) { return node.integer(attribute, -1, maxCodePoint); };
        font.kerning[BitmapFont::pairOf(code("first"), code("second"))] = node.number("amount");
    });
    return font;
}

} // namespace limner
