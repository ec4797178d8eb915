#pragma once

#include <limner/image.hpp>

#include <map>
#include <memory>
#include <string>

namespace limner {

struct BitmapFont;

/// What a game has added for its text to use.
struct TextAssets {
    std::map<std::string, Image, std::less<>> icons;
    std::map<std::string_view, std::shared_ptr<const BitmapFont>> bitmapFonts; ///< By Font::families().
};

} // namespace limner
