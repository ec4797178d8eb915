#include "script_page.hpp"

#include "embedding.hpp"
#include "encoding.hpp"
#include "html.hpp"
#include "page.hpp"
#include "strings.hpp"

#include <algorithm>
#include <map>

namespace limner::exporting {
namespace {

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// Whether a browser loads what the attribute names. js/export/elements.ts has the same list.
bool loads(std::string_view tag, std::string_view attribute) {
    if (attribute == "src") return isOneOf(tag, {"img", "audio", "video", "source", "track", "input", "embed"});
    if (attribute == "srcset") return isOneOf(tag, {"img", "source"});
    if (attribute == "href") return isOneOf(tag, {"link", "image", "use"});
    return (attribute == "poster" && tag == "video") || (attribute == "data" && tag == "object");
}

std::string internetWarning(const std::string& place, std::string_view address) {
    return place + ": players will fetch " + inQuotes(address) +
           " from the internet. To have it inside the page, put a copy in the project and name that";
}

/// A start tag that can be edited and written out again.
struct Tag {
    explicit Tag(const GumboElement& element) : source(element.original_tag.data, element.original_tag.length) {
        GumboStringPiece written = element.original_tag;
        gumbo_tag_from_original_text(&written);
        const bool isKnown = element.tag != GUMBO_TAG_UNKNOWN;
        name = isKnown ? gumbo_normalized_tagname(element.tag) : lowered({written.data, written.length});
        for (const GumboAttribute* attribute : itemsOf<GumboAttribute>(element.attributes))
            attributes.emplace(attribute->name, attribute->value);
        place = "index.html:" + std::to_string(element.start_pos.line);
    }

    /// The attribute's value in lower case, or an empty string if it is absent.
    std::string word(const std::string& attribute) const {
        const auto found = attributes.find(attribute);
        return found == attributes.end() ? "" : lowered(trimmed(found->second));
    }

    std::string html() const {
        std::string text = '<' + name;
        for (const auto& [key, value] : attributes) text += ' ' + key + "=\"" + htmlText(value) + '"';
        return text + (source.ends_with("/>") ? "/>" : ">");
    }

    std::string_view source;
    std::string name;
    std::map<std::string, std::string> attributes;
    std::string place;
};

class Rewriter {
public:
    Rewriter(const std::string& html, const std::set<std::string>& files, ScriptPage& page)
        : html_(html), files_(files), page_(page), start_(html.size()) {}

    void rewrite(const GumboOutput& tree) {
        forEachElement(tree, [&](const GumboNode& node) {
            if (node.v.element.original_tag.length > 0) visit(node);
            return node.type != GUMBO_NODE_TEMPLATE; // a <template> loads nothing
        });

        page_.opening = html_.substr(0, start_);
        std::size_t copied = start_;
        for (const auto& [offset, change] : changes_) {
            page_.rest += html_.substr(copied, offset - copied) + change.html;
            copied = offset + change.length;
        }
        page_.rest += html_.substr(copied);
    }

private:
    struct Change {
        std::size_t length;
        std::string html;
    };

    std::size_t offsetOf(std::string_view source) const { return source.data() - html_.data(); }
    void replace(std::string_view source, std::string html) {
        changes_[offsetOf(source)] = {source.size(), std::move(html)};
    }
    void replaceByWriting(std::string_view source, std::string_view html) {
        replace(source, "<script>limnerWrite(" + scriptLiteral(html) + ")</script>");
    }
    [[noreturn]] static void refuse(const Tag& tag, const std::string& why) { throw Error(tag.place + ": " + why); }

    void visit(const GumboNode& node) {
        const GumboElement& element = node.v.element;
        const Tag tag(element);
        if (offsetOf(tag.source) < textUntil_) return;
        // A browser with scripting treats this content as text, but Gumbo parses it as elements.
        if (tag.name == "noscript") textUntil_ = lowered(html_).find("</noscript", offsetOf(tag.source));
        // The title and <meta> tags stay ahead of the embedded files, where link previews find them.
        if (!isOneOf(tag.name, {"html", "head", "body", "meta", "title"}))
            start_ = std::min(start_, offsetOf(tag.source));

        if (tag.name == "base" && tag.attributes.contains("href"))
            refuse(tag, "a <base href> would send every path outside the page. Remove it");
        if (tag.word("http-equiv") == "content-security-policy")
            refuse(tag, "a Content-Security-Policy would block the scripts inside the page. Remove it");
        addWarnings(styleWarnings(tag.word("style").empty() ? "" : tag.attributes.at("style"), tag.place));

        const bool isHtml = element.tag_namespace == GUMBO_NAMESPACE_HTML;
        if (isHtml && tag.name == "script") return visitScript(tag, wholeOf(element, tag));
        if (isHtml && tag.name == "style") return visitStyle(tag, wholeOf(element, tag));
        if (tag.name == "link" && contains(tag.word("rel"), "stylesheet")) return visitStyleSheet(tag);
        if (tag.name == "a" || tag.name == "iframe") return visitLink(tag, tag.name == "a" ? "href" : "src");
        if (tag.name == "link" && tag.word("rel") == "modulepreload") return replace(tag.source, "");
        // Other kinds of <link> name pages or hosts, not resources to load.
        const std::string kind = tag.word("rel");
        if (tag.name != "link" || contains(kind, "icon") || isOneOf(kind, {"preload", "prefetch", "manifest"}))
            deferUrls(tag);
    }

    /// The element's source, from its start tag to its end tag.
    static std::string_view wholeOf(const GumboElement& element, const Tag& tag) {
        const GumboStringPiece& end = element.original_end_tag;
        if (end.length == 0) refuse(tag, "this <" + tag.name + "> has no </" + tag.name + '>');
        return {element.original_tag.data, end.data + end.length};
    }

    void visitScript(Tag tag, std::string_view whole) {
        const std::string type = tag.word("type");
        const std::string_view text = whole.substr(tag.source.size(), whole.rfind("</") - tag.source.size());
        if (type == "importmap") page_.modules.importMap = text;
        if (type == "module") return visitModule(tag, whole, text);
        if (!tag.attributes.contains("src") || !(type.empty() || contains(type, "script"))) return;

        const PageUrl script(tag.attributes["src"]);
        const fs::path path = script.kind == PageUrl::Kind::NoFile ? "" : script.path;
        if (!upgradeStepFor(path).empty()) return replace(whole, "");
        if (isClassicEngine(path)) {
            if (path.filename() != "limner.js")
                page_.warnings.push_back(tag.place + ": limner.js takes the place of " + inQuotes(script.address));
            page_.loadsEngine = true;
            tag.attributes["src"] = "limner.js";
        } else if (script.kind == PageUrl::Kind::File && isTypeScript(path)) {
            refuse(tag, typeScriptTagMessage(script));
        } else if (!isEmbedded(tag, script)) {
            if (script.kind == PageUrl::Kind::File) refuse(tag, missingScriptMessage(script));
            return;
        }
        tag.attributes.erase("integrity"); // the bytes are no longer the same
        replaceByWriting(whole, tag.html() + "</script>");
    }

    /// Modules run after the page is parsed, so one bundle in place of the first is equivalent.
    void visitModule(const Tag& tag, std::string_view whole, std::string_view text) {
        Modules::Entry entry{.code = std::string(text)};
        if (tag.attributes.contains("src")) {
            const PageUrl module(tag.attributes.at("src"));
            const bool isOurs = isEmbedded(tag, module);
            if (!isOurs && module.kind == PageUrl::Kind::File) refuse(tag, missingScriptMessage(module));
            if (!isOurs) return;
            entry = {.path = module.path};
        }
        if (page_.modules.entries.empty())
            replaceByWriting(whole, R"(<script type="module" src=")" + std::string(moduleBundle) + "\"></script>");
        else
            replace(whole, "");
        page_.modules.entries.push_back(entry);
    }

    void visitStyle(const Tag& tag, std::string_view whole) {
        addWarnings(styleWarnings(whole, tag.place));
        if (contains(lowered(whole), "@import") || contains(lowered(whole), "url(")) replaceByWriting(whole, whole);
    }

    void visitStyleSheet(Tag tag) {
        if (!isFound(tag, PageUrl(tag.attributes["href"]))) return;
        tag.attributes.erase("integrity");
        replaceByWriting(tag.source, tag.html());
    }

    void visitLink(Tag tag, const std::string& attribute) {
        const PageUrl link(tag.attributes[attribute]);
        if (link.kind == PageUrl::Kind::File && files_.contains(link.path))
            page_.warnings.push_back(tag.place + ": an <" + tag.name + "> cannot lead to " + inQuotes(link.address) +
                                     " inside the page. Put a copy beside the exported index.html");
    }

    /// Renames the attributes that name files, for js/export/elements.ts to restore.
    void deferUrls(const Tag& tag) {
        Tag held = tag;
        for (const auto& [name, value] : tag.attributes) {
            if (!loads(tag.name, name) || (name != "srcset" && !isFound(tag, PageUrl(value)))) continue;
            held.attributes.erase(name);
            held.attributes["data-limner-" + name] = value;
        }
        if (held.attributes != tag.attributes) replace(tag.source, held.html());
    }

    /// Adds a warning if the URL is on the internet.
    bool isEmbedded(const Tag& tag, const PageUrl& reference) {
        if (reference.kind == PageUrl::Kind::Internet)
            page_.warnings.push_back(internetWarning(tag.place, reference.address));
        return reference.kind == PageUrl::Kind::File && files_.contains(reference.path);
    }

    /// Like isEmbedded(), but also warns of a missing file.
    bool isFound(const Tag& tag, const PageUrl& reference) {
        if (isEmbedded(tag, reference)) return true;
        if (reference.kind == PageUrl::Kind::File)
            page_.warnings.push_back(tag.place + ": " + inQuotes(reference.address) +
                                     " is not among the project's files");
        return false;
    }

    void addWarnings(const std::vector<std::string>& warnings) {
        page_.warnings.insert(page_.warnings.end(), warnings.begin(), warnings.end());
    }

    const std::string& html_;
    const std::set<std::string>& files_;
    ScriptPage& page_;
    std::size_t start_; ///< The offset of the first element that may load or run something.
    std::size_t textUntil_ = 0;
    std::map<std::size_t, Change> changes_; ///< By offset.
};

} // namespace

ScriptPage::ScriptPage(const std::string& html, const std::set<std::string>& files) {
    Rewriter(html, files, *this).rewrite(*parseHtml(html));
}

std::vector<std::string> styleWarnings(std::string_view css, const std::string& place) {
    std::vector<std::string> warnings;
    const std::string lower = lowered(css);
    for (const std::string_view opening : {"url(", "@import"}) {
        for (std::size_t at = lower.find(opening); at != std::string::npos; at = lower.find(opening, at + 1)) {
            std::string_view rest = css.substr(at + opening.size());
            rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n\"'"), rest.size()));
            const PageUrl reference(takeUntil(rest, "\"')"));
            if (reference.kind == PageUrl::Kind::Internet)
                warnings.push_back(internetWarning(place, reference.address));
        }
    }
    return warnings;
}

} // namespace limner::exporting
