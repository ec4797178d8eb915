#include "mentions.hpp"

#include "code_strings.hpp"
#include "encoding.hpp"
#include "formats.hpp"
#include "html.hpp"
#include "ldtk/document.hpp"
#include "listing.hpp"
#include "node.hpp"
#include "page.hpp"

#include <algorithm>

namespace limner {

namespace fs = std::filesystem;

namespace {

/// Parsing needs several times a file's size in memory, so larger files are not searched.
constexpr std::uint64_t maxParsedBytes = 32 << 20;
constexpr std::uint64_t maxParsedMapBytes = 256 << 20;
constexpr std::size_t maxPathLength = 1000;

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

bool endsInExtension(std::string_view path) {
    const std::string_view end = path.substr(std::min(path.rfind('.'), path.size()));
    return end.size() > 1 && !contains(end, "/") && !contains(end, stringGap);
}

// NOLINTBEGIN(misc-no-recursion): a page holds scripts, whose strings hold shorter pieces of HTML
class ReferenceReader {
public:
    using enum FileReference::Base;

    explicit ReferenceReader(FileReferences& found) : found_(found) {}

    void readHtml(std::string_view html) {
        forEachElement(*parseHtml(html), [&](const GumboNode& node) {
            const GumboElement& element = node.v.element;
            for (const GumboAttribute* attribute : itemsOf<GumboAttribute>(element.attributes))
                readAttribute(attribute->name, attribute->value);
            if (element.tag == GUMBO_TAG_STYLE) readCss(textIn(element), Page);
            if (element.tag == GUMBO_TAG_SCRIPT) readScriptElement(element, textIn(element));
            return true;
        });
    }

    void readCss(std::string_view css, FileReference::Base base) {
        while (!css.empty()) {
            if (css.starts_with("/*")) {
                css.remove_prefix(std::min(css.find("*/", 2), css.size() - 2) + 2);
            } else if (css[0] == '"' || css[0] == '\'') { // as in image-set()
                addPath(takeCssText(css), base, true);
            } else if (const bool isUrl = equalsIgnoreCase(css.substr(0, 4), "url(");
                       isUrl || equalsIgnoreCase(css.substr(0, 7), "@import")) {
                css = trimmed(css.substr(isUrl ? 4 : 7));
                if (isUrl || css.starts_with('"') || css.starts_with('\'')) addPath(takeCssText(css), base);
            } else {
                css.remove_prefix(1);
            }
        }
    }

    void readCode(std::string_view code, Syntax syntax) {
        found_.isWebpackChunk |= contains(code, "webpackChunk");
        found_.joinsRoom |= contains(code, "Limner.join") || contains(code, "net.Client");
        const std::vector<CodeString> strings = stringsIn(code, syntax);
        joinFoldersWithNames(strings);
        for (const auto& [text, isImport] : strings) {
            if (syntax == Syntax::JavaScript && contains(text, "<") && contains(text, "="))
                readHtml(text);
            else if (contains(text, "url("))
                readCss(text, Page);
            readFontFiles(text);
            // A lone word, such as "key", is seldom a path.
            if (text.find_first_of("./") != std::string::npos) addPath(text, isImport ? Import : Page);
            if (text.ends_with('/')) addPath(text + std::string(stringGap), isImport ? Import : Page);
        }
    }

    /// `name` is that of its file, if it has one.
    void readData(std::string_view text, std::string_view name = {}) try {
        if (isLdtk(name, text)) {
            found_.isMapOrSheet = true;
            return readLdtkNode(ldtk::Document(text).root(), name.ends_with(".ldtkl") ? "../" : "");
        }
        const Node root = parse(text);
        const Node* meta = root.child("meta");
        const std::string* type = root.find("type");
        const bool isSheet = meta && (root.child("frames") || root.child("textures"));
        found_.isMapOrSheet |= root.has("tilewidth") || root.name == "template" || (type && *type == "template") ||
                               root.child("propertyTypes") || isSheet;
        if (isSheet && !name.empty()) addPath(imageBesideSheet(meta->string("image", ""), name), File, true);
        readNode(root);
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the game reports the error when it loads the file
    }

    /// Finds the pages of a BMFont file, which both its text and its XML name as file="...".
    void readBitmapFont(std::string_view text) {
        constexpr std::string_view start = "file=";
        for (std::size_t at = text.find(start); at != std::string_view::npos; at = text.find(start)) {
            text.remove_prefix(at + start.size());
            const std::string_view quote = text.starts_with('"') || text.starts_with('\'') ? text.substr(0, 1) : "";
            text.remove_prefix(quote.size());
            addPath(takeUntil(text, quote.empty() ? " \t\r\n" : quote), File, true);
        }
    }

private:
    /// Finds the files in a font such as "bold 20px fonts/My Title.ttf, serif". Any word may be a path's first.
    void readFontFiles(std::string_view font) {
        while (!font.empty() && font.size() <= maxPathLength) {
            std::string_view family = takeUntil(font, ",");
            family = family.substr(0, family.find_last_not_of(" \"'") + 1);
            if (!hasExtension(family, {".ttf", ".otf", ".ttc", ".woff", ".woff2", ".fnt"})) continue;
            for (; !family.empty(); takeUntil(family, " \"'")) addPath(family, Page, true);
        }
    }

    /// Handles "levels/" + names[i], by joining each folder with each file name that the same code contains.
    void joinFoldersWithNames(const std::vector<CodeString>& strings) {
        std::set<std::pair<std::string_view, std::string_view>> patterns; // the text on either side of the one gap
        std::set<std::string_view> names;
        for (const CodeString& each : strings) {
            const std::string_view text = each.text;
            const std::size_t gap = text.find(stringGap);
            const std::string_view start = text.substr(0, gap);
            if (gap == std::string_view::npos && (endsInExtension(text) || contains(text, "/"))) names.insert(text);
            const bool isFolder = start.ends_with('/') && start.find_first_not_of("./") != std::string_view::npos;
            if (isFolder && gap != std::string_view::npos && gap == text.rfind(stringGap))
                patterns.emplace(start, text.substr(gap + stringGap.size()));
        }
        constexpr std::size_t maxPairs = 20'000; // more than this means a bundle, which has whole paths
        if (patterns.size() * names.size() > maxPairs) return;
        for (const auto& [start, end] : patterns)
            for (const std::string_view name : names)
                if (!contains(name, "..")) addPath(std::string(start).append(name).append(end), Page);
    }

    static Node parse(std::string_view text) {
        // XML may start with a byte-order mark.
        return text.find('<') < text.find_first_of("{[\"") ? parseXml(text) : parseJson(text);
    }

    /// Takes a quoted string, or the rest of an unquoted url(.
    static std::string takeCssText(std::string_view& css) {
        const char end = css.starts_with('"') || css.starts_with('\'') ? css[0] : ')';
        std::string text;
        for (css.remove_prefix(end == ')' ? 0 : 1); !css.empty();) {
            const char c = css[0];
            css.remove_prefix(1);
            if (c == end || (c == '\n' && end != ')')) break;
            if (c != '\\' || css.empty()) {
                text += c;
            } else if (const std::optional<char32_t> number = takeHex(css, 6)) {
                text += utf8Of(*number);
                css.remove_prefix(css.starts_with(' ') ? 1 : 0);
            } else {
                text += css[0];
                css.remove_prefix(1);
            }
        }
        return text;
    }

    void readAttribute(std::string_view name, std::string_view value) {
        if (name == "style") return readCss(value, Page);
        if (name.starts_with("on")) return readCode(value, Syntax::JavaScript);
        if (name.ends_with("srcset")) {
            while (!value.empty()) addPath(takeUntil(value, ", \t\n"), Page, true);
            return;
        }
        const bool isAddress = name == "src" || name == "href" || name == "data";
        if (isAddress || contains(value, ".")) addPath(value, Page, !isAddress);
    }

    void readScriptElement(const GumboElement& element, std::string_view text) {
        const std::string source = PageUrl(attributeOf(element, "src")).path;
        found_.isGamePage |= isClassicEngine(source) || source.starts_with("assets/");
        const std::string type = lowered(trimmed(attributeOf(element, "type")));
        if (type == "importmap")
            readImportMap(text);
        else if (contains(type, "json"))
            readData(text);
        else if (type.empty() || type == "module" || contains(type, "script"))
            readCode(text, Syntax::JavaScript);
    }

    void readImportMap(std::string_view text) try {
        const Node root = parseJson(text);
        const Node* imports = root.child("imports");
        if (!imports) return;
        for (const auto& [name, address, kind] : imports->attributes) {
            found_.importMap[name] = address;
            addPath(address, Page);
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the browser reports the error
    }

    /// A level's own file names others from its project's folder, which `toProject` leads to.
    void readLdtkNode(const Node& node, const std::string& toProject, bool isFileField = false) {
        isFileField = isFileField || contains(node.string("__type", ""), "FilePath");
        for (const auto& [name, value, kind] : node.attributes)
            if (name == "relPath" || name == "bgRelPath" || name == "externalRelPath" ||
                (isFileField && name == "__value"))
                addPath(toProject + value, File, !isFileField);
        for (const Node& child : node.children) readLdtkNode(child, toProject, isFileField);
    }

    void readNode(const Node& node) {
        const std::string* type = node.find("type");
        const bool isFileProperty = found_.isMapOrSheet && type && *type == "file";
        for (const auto& [name, value, kind] : node.attributes) {
            if (!contains(value, ".")) continue;
            addPath(value, File, !(isFileProperty && name == "value"));
            if (!found_.isMapOrSheet) addPath(value, Page, true); // as in a list of what to load
        }
        for (std::string_view items = node.text; !items.empty();) {
            const std::string_view item = takeUntil(items, ",");
            if (!contains(item, ".") || parseNumber(item)) continue;
            for (const FileReference::Base base : {File, Page}) addPath(item, base, true);
        }
        for (const Node& child : node.children) readNode(child);
    }

    void addPath(std::string_view path, FileReference::Base base, bool isMediaOnly = false) {
        path = trimmed(path);
        if (path.empty() || path.size() > maxPathLength || contains(path, "\n")) return;
        if (const MapPath map(path); !map.part.empty() && hasExtension(map.file, {".tiled-project"}))
            addPath(pathBeside(map.file, map.part), base, true);
        const std::string_view bare = path.substr(0, path.find_first_of("?#"));
        if (!contains(bare, stringGap))
            found_.paths.insert({std::string(contains(path, stringGap) ? bare : path), base, isMediaOnly});
        else
            addPattern(bare, base, isMediaOnly);
    }

    /// Adds a path with gaps. The less of it is literal, the fewer kinds of file it may match.
    void addPattern(std::string_view path, FileReference::Base base, bool isMediaOnly) {
        if (path.ends_with(stringGap)) { // the gap may be a query
            const std::string_view start = path.substr(0, path.size() - stringGap.size());
            if (endsInExtension(start)) addPath(start, base, isMediaOnly);
        }
        if (path.starts_with(stringGap)) { // the gap may be the game's folder, or another host
            const std::string_view end = path.substr(stringGap.size());
            const std::string_view relative = end.substr(end.starts_with('/') ? 1 : 0);
            if (relative.starts_with(stringGap)) return; // it would match every file with its extension
            addPath(relative, base, true);
        }
        const std::string_view start = path.substr(0, path.find(stringGap));
        const std::size_t firstLetter = start.find_first_not_of("./");
        const bool hasStart = firstLetter != std::string_view::npos;
        if (endsInExtension(path)) {
            found_.paths.insert({std::string(path), base, isMediaOnly || !hasStart});
        } else if (hasStart && contains(start.substr(firstLetter), "/")) {
            found_.paths.insert({std::string(path), base, true});
        }
    }

    FileReferences& found_;
};
// NOLINTEND(misc-no-recursion)

} // namespace

bool isPage(const fs::path& file) {
    return hasExtension(file, {".html", ".htm"});
}

bool isData(const fs::path& file) {
    return hasExtension(file, {".json", ".tmj", ".tsj", ".tj", ".webmanifest", ".xml", ".tmx", ".tsx", ".tx", ".svg",
                               ".ldtk", ".ldtkl", ".tiled-project"});
}

FileReferences findReferences(const fs::path& file, const std::string& encoding) try {
    FileReferences found;
    ReferenceReader reader(found);
    if (os::stampOf(file).size >
        (hasExtension(file, {".tmx", ".tmj", ".ldtk", ".ldtkl"}) ? maxParsedMapBytes : maxParsedBytes))
        return found;
    if (isPage(file))
        reader.readHtml(textOf(file, fallbackEncoding(fileBytes(file, 1024))));
    else if (hasExtension(file, {".js", ".mjs", ".cjs"}) || isTypeScript(file))
        reader.readCode(textOf(file, encoding), Syntax::JavaScript);
    else if (hasExtension(file, {".css"}))
        reader.readCss(textOf(file, encoding), FileReference::Base::File);
    else if (hasExtension(file, {".fnt"}))
        reader.readBitmapFont(fileBytes(file));
    else if (isData(file))
        reader.readData(fileBytes(file), file.filename().native());
    else if (isBuildInput(file) && !hasExtension(file, {".txt", ".cmake"}))
        reader.readCode(textOf(file, "utf-8"), Syntax::Cpp);
    return found;
} catch (const Error&) {
    return {};
}

} // namespace limner
