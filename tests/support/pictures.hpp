#pragma once

#include "support/common.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>

namespace limner {

/// The largest difference of any channel.
inline int distance(Color a, Color b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

MATCHER_P(IsNear, color, "") {
    return distance(arg, Color(color)) <= 2;
}

/// The same for any pixel of two pictures of one size.
inline int worstDistance(const Picture& a, const Picture& b) {
    int worst = a.pixels.size() == b.pixels.size() ? 0 : 255;
    for (std::size_t i = 0; i < a.pixels.size() && worst < 255; ++i)
        worst = std::max(worst, distance(a.pixels[i], b.pixels[i]));
    return worst;
}

inline int countOf(const Picture& picture, Color color) {
    return static_cast<int>(std::count(picture.pixels.begin(), picture.pixels.end(), color));
}

/// The smallest box round the pixels that are not `background`.
inline PixelRect inked(const Picture& picture, Color background = {}) {
    int left = picture.width, top = picture.height, right = 0, bottom = 0;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            if (picture.at(x, y) == background) continue;
            left = std::min(left, x);
            top = std::min(top, y);
            right = std::max(right, x + 1);
            bottom = std::max(bottom, y + 1);
        }
    }
    return right > left ? PixelRect{left, top, right - left, bottom - top} : PixelRect{};
}

/// How many pixels' worth of red there is: the area of a white shape on black.
inline double area(const Picture& picture) {
    double sum = 0;
    for (const Color pixel : picture.pixels) sum += pixel.r / 255.0;
    return sum;
}

inline Image imageOf(int width, int height, const std::function<Color(int, int)>& colorAt) {
    std::vector<Color> pixels;
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x) pixels.push_back(colorAt(x, y));
    return {width, height, pixels};
}

inline Image plainImage(int width, int height, Color color) {
    return imageOf(width, height, [&](int, int) { return color; });
}

inline std::ostream& operator<<(std::ostream& out, const PixelRect& r) {
    return out << r.width << "x" << r.height << " at (" << r.x << ", " << r.y << ")";
}

/// A display with no window, and a black background.
struct Offscreen : Display {
    explicit Offscreen(Renderer wanted = Renderer::Cpu, DisplayOptions options = {.width = 100, .height = 100})
        : Display(headless(std::move(options), wanted)) {
        backgroundColor("black");
    }

    /// Runs one tick, and gives its frame.
    Picture next(const std::function<void()>& update = [] {}) {
        EXPECT_TRUE(frame(deltaTime(), [&](double) { update(); }));
        return picture();
    }

    static DisplayOptions headless(DisplayOptions options, Renderer wanted) {
        options.renderer = wanted;
        options.headless = true;
        return options;
    }
};

/// A test that runs once on each renderer.
struct OnEachRenderer : testing::TestWithParam<Renderer> {
    static std::string name(const testing::TestParamInfo<Renderer>& info) {
        return info.param == Renderer::Gl ? "gl" : "cpu";
    }
};

#define ON_EACH_RENDERER(Suite)                                                                                        \
    using Suite = OnEachRenderer; /* NOLINT(bugprone-macro-parentheses) */                                             \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(Renderer::Cpu, Renderer::Gl), OnEachRenderer::name)

} // namespace limner
