#include "background.hpp"

#include <limner/trig.hpp>

#include <vector>

namespace limner {
namespace {

Color overWhite(Color color) {
    const auto channel = [&](std::uint8_t value) {
        return static_cast<int>(255 - multiplyBytes(255 - value, color.a));
    };
    return {channel(color.r), channel(color.g), channel(color.b)};
}

} // namespace

void Background::set(Side towards, Color from, Color to) {
    from = overWhite(from);
    to = overWhite(to);
    if (from != from_ || to != to_) radial_ = {};
    towards_ = towards;
    from_ = from;
    to_ = to;
}

Color Background::at(double share) const {
    const auto mix = [&](int a, int b) { return static_cast<int>(0.5 + a + (b - a) * share); };
    return {mix(from_.r, to_.r), mix(from_.g, to_.g), mix(from_.b, to_.b)};
}

void Background::paint(QuadWriter& writer, ImagePainter& images) {
    if (from_ == to_) return;

    if (towards_ == Side::Center) {
        // CSS's default: an ellipse of the canvas's proportions, through its corners.
        constexpr int side = 128;
        if (!radial_) {
            std::vector<Color> pixels;
            for (int y = 1 - side; y < side; y += 2)
                for (int x = 1 - side; x < side; x += 2)
                    pixels.push_back(at(trig::length({1.0 * x, 1.0 * y}) / trig::length({side, side})));
            radial_ = Image(side, side, pixels);
        }
        return images.paint(radial_, {}, boxTransform({}, {0, 0, 1.0 * writer.width(), 1.0 * writer.height()}),
                            whitePixel, false);
    }

    // A band for each distinct colour: a few hundred plain fills at most.
    const bool across = towards_ == Side::Left || towards_ == Side::Right;
    const bool backwards = towards_ == Side::Left || towards_ == Side::Top;
    const int length = across ? writer.width() : writer.height();
    const auto colorAt = [&](int pixel) { return at((backwards ? length - 0.5 - pixel : pixel + 0.5) / length); };
    for (int start = 0, end = 0; start < length; start = end) {
        const Color color = colorAt(start);
        while (end < length && colorAt(end) == color) ++end;
        if (across)
            writer.fill(start, 0, end, writer.height(), premultiplied(color));
        else
            writer.fill(0, start, writer.width(), end, premultiplied(color));
    }
}

} // namespace limner
