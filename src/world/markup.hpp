#pragma once

#include "text_assets.hpp"

#include <limner/color.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace limner {

/// A stretch of text in one style.
struct TextSpan {
    std::size_t end = 0; ///< It starts where the span before it ends.
    std::optional<Color> color{};
    bool bold = false;
    bool italic = false;
    const Image* icon = nullptr; ///< If it is set, the span's text is one U+FFFC.
};

/// A text without its tags, and the spans that cover it. Its memory is reused.
class StyledText {
public:
    /// Makes the text one span. The text must outlive this use.
    void setPlain(std::string_view text);
    /// Reads the tags. A bad one is reported, and stays as text. Without `assets`, any icon's name is accepted.
    void setMarkup(std::string_view markup, const TextAssets* assets);

    std::string_view text() const { return text_; }
    /// The span of the byte at an offset within the text.
    const TextSpan& spanAt(std::size_t offset) const;

private:
    /// Returns what is wrong with the tag, or null.
    const char* applyTag(std::string_view tag, const TextAssets* assets);
    void endSpan(const Image* icon = nullptr);

    std::string_view text_;
    std::string stripped_;
    std::vector<TextSpan> spans_;
    // The tags that are open, while markup is read.
    std::vector<Color> colors_;
    std::size_t boldDepth_ = 0;
    std::size_t italicDepth_ = 0;
};

} // namespace limner
