#include "markup.hpp"

#include "strings.hpp"

#include <limner/font.hpp>
#include <limner/report.hpp>

#include <algorithm>

namespace limner {
namespace {

/// In bytes, with its brackets. It bounds the search for a tag's end.
constexpr std::size_t longestTag = 128;

} // namespace

std::string escapeMarkup(std::string_view text) {
    std::string escaped;
    for (const char c : text) escaped.append(c == '[' ? 2 : 1, c);
    return escaped;
}

void StyledText::setPlain(std::string_view text) {
    text_ = text;
    spans_.clear();
    spans_.push_back({text.size()});
}

void StyledText::setMarkup(std::string_view markup, const TextAssets* assets) {
    stripped_.clear();
    spans_.clear();
    colors_.clear();
    boldDepth_ = italicDepth_ = 0;
    bool hasReported = false; // one fault is enough to find the text by

    for (std::size_t open = markup.find('['); open != std::string_view::npos; open = markup.find('[')) {
        stripped_ += markup.substr(0, open);
        markup.remove_prefix(open);
        if (markup.starts_with("[[")) {
            stripped_ += '[';
            markup.remove_prefix(2);
            continue;
        }
        const std::string_view reach = markup.substr(0, longestTag);
        const std::size_t close = reach.find(']');
        const bool isClosed = close != std::string_view::npos;
        const char* fault = isClosed ? applyTag(reach.substr(1, close - 1), assets) : "it has no \"]\"";
        if (fault && !hasReported) {
            hasReported = true;
            report("the markup " + inQuotes(reach.substr(0, isClosed ? close + 1 : 1)) + " is shown as text: " + fault +
                   ". Write \"[[\" for a bracket, and pass players' text through escapeMarkup()");
        }
        if (fault) stripped_ += '[';
        markup.remove_prefix(fault ? 1 : close + 1);
    }
    stripped_ += markup;
    endSpan();
    text_ = stripped_;
}

const char* StyledText::applyTag(std::string_view tag, const TextAssets* assets) {
    constexpr const char* notOpen = "no such tag is open";
    endSpan();
    if (tag == "b" || tag == "i") {
        ++(tag == "b" ? boldDepth_ : italicDepth_);
    } else if (tag == "/b" || tag == "/i") {
        std::size_t& depth = tag == "/b" ? boldDepth_ : italicDepth_;
        if (depth == 0) return notOpen;
        --depth;
    } else if (tag == "/color") {
        if (colors_.empty()) return notOpen;
        colors_.pop_back();
    } else if (const std::string_view name = takeUntil(tag, "="); name == "color") {
        const std::optional<Color> color = Color::parse(tag);
        if (!color) return "there is no such colour";
        colors_.push_back(*color);
    } else if (name == "icon") {
        const Image* icon = nullptr;
        if (assets) {
            const auto found = assets->icons.find(tag);
            if (found == assets->icons.end()) return "addIcon() has not been given that name";
            icon = &found->second;
        }
        stripped_ += "\xef\xbf\xbc"; // U+FFFC, which stands for an object
        endSpan(icon);
    } else {
        return "expected [b], [i], [color=...] or [icon=...]";
    }
    return nullptr;
}

void StyledText::endSpan(const Image* icon) {
    if (stripped_.size() == (spans_.empty() ? 0 : spans_.back().end)) return;
    const auto color = colors_.empty() ? std::nullopt : std::optional(colors_.back());
    spans_.push_back({stripped_.size(), color, boldDepth_ > 0, italicDepth_ > 0, icon});
}

const TextSpan& StyledText::spanAt(std::size_t offset) const {
    return *std::partition_point(spans_.begin(), spans_.end(), [&](const TextSpan& s) { return s.end <= offset; });
}

} // namespace limner
