#pragma once

#include "media.hpp"

#include <limner/font.hpp>
#include <limner/geometry.hpp>

#include <string_view>

namespace limner {

/// The size of a block of text, relative to the x and y that it is drawn at.
struct TextBox {
    Rect box; ///< With the padding.
    double width = 0;
    double firstBaseline = 0;
    double lineHeight = 0;
    int characters = 0; ///< What TextStyle::reveal counts up to.
};

/// Without `media` there are no fonts, and text has no size.
TextBox measureText(Typesetter* media, std::string_view text, const TextStyle& style);
/// Only its `box`, which saves counting the characters.
Rect textBounds(Typesetter* media, std::string_view text, const TextStyle& style);

} // namespace limner
