#include <limner/color.hpp>

#include "color_names.hpp"
#include "strings.hpp"

#include <limner/report.hpp>
#include <limner/trig.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace limner {
namespace {

/// Clamps a fraction to the range 0 to 1. NaN becomes 0.
double unit(double fraction) {
    return fraction > 0 ? std::min(fraction, 1.0) : 0;
}

int toByte(double fraction) {
    return static_cast<int>(std::lround(unit(fraction) * 255));
}

/// The fully saturated colour of a hue, with each channel then mapped onto `darkest` to `lightest`.
Color fromHue(double degrees, double darkest, double lightest, double alpha) {
    const double sixths = (degrees - 360 * std::floor(degrees / 360)) / 60;
    const auto channel = [&](double fraction) { return toByte(darkest + unit(fraction) * (lightest - darkest)); };
    return {channel(std::abs(sixths - 3) - 1), channel(2 - std::abs(sixths - 2)), channel(2 - std::abs(sixths - 4)),
            toByte(alpha)};
}

/// An argument of rgb(), hsl() or hwb().
struct Quantity {
    double number = 1;
    std::string_view unit;

    /// The value as a fraction. A number with no unit is divided by `whole`.
    std::optional<double> fraction(double whole) const {
        if (unit == "%") return number / 100;
        return unit.empty() ? std::optional(number / whole) : std::nullopt;
    }

    std::optional<double> degrees() const {
        if (unit.empty() || equalsIgnoreCase(unit, "deg")) return number;
        if (equalsIgnoreCase(unit, "turn")) return number * 360;
        if (equalsIgnoreCase(unit, "grad")) return number * 0.9;
        if (equalsIgnoreCase(unit, "rad")) return number * 180 / trig::pi;
        return std::nullopt;
    }
};

std::optional<Color> parseFunction(std::string_view name, std::string_view list) {
    std::array<Quantity, 4> arguments;
    std::size_t count = 0;
    while (!list.empty()) {
        std::string_view word = takeUntil(list, ",/ \t\r\n");
        if (word.empty()) continue;
        const auto number = takeNumber(word);
        if (!number || count == arguments.size()) return std::nullopt;
        arguments[count++] = {*number, word};
    }

    const bool rgb = equalsIgnoreCase(name, "rgb") || equalsIgnoreCase(name, "rgba");
    const auto first = rgb ? arguments[0].fraction(255) : arguments[0].degrees();
    const auto second = arguments[1].fraction(rgb ? 255 : 100);
    const auto third = arguments[2].fraction(rgb ? 255 : 100);
    const auto alpha = arguments[3].fraction(1);
    if (count < 3 || !first || !second || !third || !alpha) return std::nullopt;

    if (rgb) return Color(toByte(*first), toByte(*second), toByte(*third), toByte(*alpha));
    if (equalsIgnoreCase(name, "hsl") || equalsIgnoreCase(name, "hsla"))
        return Color::hsl(*first, *second, *third, *alpha);
    if (!equalsIgnoreCase(name, "hwb")) return std::nullopt;
    const double total = std::max(1.0, unit(*second) + unit(*third));
    return fromHue(*first, unit(*second) / total, 1 - unit(*third) / total, *alpha);
}

} // namespace

std::optional<Color> hexColor(std::string_view digits) {
    const std::size_t each = digits.size() <= 4 ? 1 : 2;
    if (digits.size() != 3 * each && digits.size() != 4 * each) return std::nullopt;
    std::array<int, 4> channels{0, 0, 0, 255};
    for (std::size_t i = 0; i * each < digits.size(); ++i) {
        const char* first = &digits[i * each];
        std::uint8_t value = 0;
        if (std::from_chars(first, first + each, value, 16).ptr != first + each) return std::nullopt;
        channels[i] = each == 1 ? value * 17 : value;
    }
    return Color(channels[0], channels[1], channels[2], channels[3]);
}

Color::Color(std::string_view css) {
    const auto parsed = parse(css);
    *this = parsed.value_or(Color(255, 0, 255));
    if (!parsed)
        report("unknown colour " + inQuotes(css) +
               "; expected a CSS name, #rrggbb, rgb(), hsl() or hwb(), or Image(path) for a file. Using magenta");
}

std::optional<Color> Color::parse(std::string_view css) {
    css = trimmed(css);
    if (css.starts_with('#')) return hexColor(css.substr(1));
    if (!css.ends_with(')')) return namedColor(css);
    css.remove_suffix(1);
    const std::string_view name = takeUntil(css, "(");
    return parseFunction(name, css);
}

Color Color::hsl(double hue, double saturation, double lightness, double alpha) {
    lightness = unit(lightness);
    const double spread = unit(saturation) * std::min(lightness, 1 - lightness);
    return fromHue(hue, lightness - spread, lightness + spread, alpha);
}

Color Color::mix(Color other, double fraction) const {
    if (!(fraction > 0)) return *this;
    if (fraction >= 1) return other;
    const double alpha = a + (other.a - a) * fraction;
    const double share = alpha > 0 ? other.a * fraction / alpha : fraction;
    const auto between = [share](int from, int to) { return static_cast<int>(std::round(from + (to - from) * share)); };
    return {between(r, other.r), between(g, other.g), between(b, other.b), static_cast<int>(std::round(alpha))};
}

Color Color::withAlpha(double alpha) const {
    return {r, g, b, toByte(alpha)};
}

} // namespace limner
