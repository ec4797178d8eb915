#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace limner {

/// An sRGB colour with straight alpha. Any CSS colour converts to a Color: "tomato", "#0af", "rgb(0 0 0 / 50%)",
/// "hsl(200, 80%, 40%)". An unknown colour is reported, and shows as magenta.
struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;

    constexpr Color() = default;
    /// Each channel is kept within 0 to 255.
    constexpr Color(int red, int green, int blue, int alpha = 255)
        : r(channel(red)), g(channel(green)), b(channel(blue)), a(channel(alpha)) {}
    /// An alpha of 0.5 would silently be 0. Write `Color(255, 0, 0).withAlpha(0.5)`.
    Color(int red, int green, int blue, double alpha) = delete;
    /// Parses a CSS colour.
    Color(std::string_view css);
    Color(const char* css) : Color(std::string_view(css ? css : "transparent")) {}
    Color(const std::string& css) : Color(std::string_view(css)) {}

    /// Parses a CSS colour. If `css` is not a colour, it gives no value and reports nothing.
    static std::optional<Color> parse(std::string_view css);
    /// The hue is in degrees; the others run from 0 to 1.
    static Color hsl(double hue, double saturation, double lightness, double alpha = 1);

    static constexpr Color white() { return {255, 255, 255}; }
    static constexpr Color transparent() { return {0, 0, 0, 0}; }

    /// This colour with an opacity from 0 to 1.
    Color withAlpha(double alpha) const;
    /// The colour that is a `fraction` of the way from this one to another. As in CSS, a clearer one counts for less.
    Color mix(Color other, double fraction) const;

    friend constexpr bool operator==(Color, Color) = default;

private:
    static constexpr std::uint8_t channel(int value) {
        if (value < 0) return 0;
        return value > 255 ? 255 : static_cast<std::uint8_t>(value);
    }
};

/// How a colour is combined with what is already drawn.
enum class Blend : std::uint8_t {
    Normal,   ///< Covers what is beneath, by its alpha.
    Add,      ///< Brightens what is beneath, for fire, sparks and glows.
    Multiply, ///< Darkens and colours what is beneath, for shadows and stains.
    Screen,   ///< Brightens more gently than Add, for fog and haze.
    Erase,    ///< Cuts a hole in its own layer, or in an offscreen canvas.
};

} // namespace limner
