#pragma once

#include "media.hpp"

#include <limner/font.hpp>
#include <limner/geometry.hpp>

#include <algorithm>
#include <string_view>

namespace limner {

/// The layout of a block of text, relative to the x and y that it is drawn at.
struct TextBox {
    Rect box; ///< With the padding.
    double width = 0;
    double firstBaseline = 0;
    double lineHeight = 0;
};

/// Without `media` there are no fonts, and text has no size.
TextBox measureText(Typesetter* media, std::string_view text, const TextStyle& style);

/// Where a line of that width starts.
double lineStart(Align align, double width);

/// Calls `visit` with each line, whether they end in LF or CRLF.
template <class Visit>
void forEachLine(std::string_view text, Visit visit) {
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        std::string_view line = text.substr(start, end - start);
        if (line.ends_with('\r')) line.remove_suffix(1);
        visit(line);
        start = end + 1;
    }
}

} // namespace limner
