#pragma once

#include <limner/color.hpp>
#include <limner/geometry.hpp>

#include <cstdint>
#include <limits>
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
    double wrapWidth = 0;  ///< Lines break to fit this width, by Unicode's rules. 0 does not wrap.
    double lineHeight = 0; ///< From one baseline to the next, in ems. 0 is the font's own.
    Color outline{};       ///< The colour of a line round the letters, if `outlineWidth` is above 0.
    double outlineWidth = 0;
    Color shadow = Color::transparent(); ///< The colour of a copy beneath the text, moved by `shadowOffset`.
    Point shadowOffset{2, 2};
    /// Whether tags are read: `[b]`, `[i]` and `[color=gold]`, each up to its `[/...]`, and `[icon=name]`.
    bool markup = false;
    /// How many characters show. The rest keep their room, so nothing moves as it grows.
    double reveal = std::numeric_limits<double>::infinity();
};

/// UTF-8 text with its style. "\n" starts a new line.
struct Label : TextStyle {
    std::string text;
};

/// Makes a player's name or message safe to put in markup, by doubling each "[".
std::string escapeMarkup(std::string_view text);

} // namespace limner
