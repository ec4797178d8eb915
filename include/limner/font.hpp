#pragma once

#include <limner/color.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace limner {

/// A typeface and a size. CSS converts to one: "20px Arial", "bold italic 14pt 'Some Face', serif".
/// A family is an installed font's name or the path of a .ttf, .otf, .ttc or .woff file. Characters that it
/// lacks come from the next family, and then from the system's fonts.
class Font {
public:
    double size = 16; ///< The height of an em, in pixels.
    bool bold = false;
    bool italic = false;

    Font() = default;
    Font(double pixels, std::string_view families);
    Font(std::string_view css);
    Font(const char* css) : Font(std::string_view(css ? css : "")) {}
    Font(const std::string& css) : Font(std::string_view(css)) {}

    /// The comma-separated families, as written. The view stays valid for the life of the program.
    std::string_view families() const { return families_; }

private:
    std::string_view families_ = "Arial";
};

/// Which part of a line of text is at its x.
enum class Align : std::uint8_t { Left, Center, Right };

/// Which part of the text is at its y, as on an HTML canvas.
enum class Baseline : std::uint8_t { Top, Hanging, Middle, Alphabetic, Bottom };

/// The style of text, apart from its colour.
struct TextStyle {
    Font font{};
    Align align = Align::Left;
    Baseline baseline = Baseline::Hanging;
    bool stroke = false;                     ///< Outlines the letters instead of filling them.
    Color background = Color::transparent(); ///< The colour of a box behind the text.
    double paddingX = 0;                     ///< Added to that box: the total for both sides.
    double paddingY = 0;
};

/// UTF-8 text with its style. "\n" starts a new line.
struct Label : TextStyle {
    std::string text;
};

} // namespace limner
