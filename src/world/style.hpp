#pragma once

#include <limner/color.hpp>
#include <limner/geometry.hpp>
#include <limner/shader.hpp>

namespace limner {

/// What is added to a component's plain look at one moment.
struct Highlight {
    Color tint = Color::transparent(); ///< Its alpha is how much of the picture it replaces.
    Color outline = Color::transparent();
    double outlineWidth = 0;
};

/// A component's flash, tint, outline, shader and pivot.
struct Style {
    Highlight steady;
    Shader shader;
    Point pivot; ///< From the centre, in widths and heights.
    Color flash;
    int flashLength = 0; ///< In ticks.
    int flashLeft = 0;   ///< The same. The tick of the call counts, so it starts one higher.

    bool isPlain() const {
        return steady.tint.a == 0 && !(steady.outlineWidth > 0) && !shader && flashLeft == 0 && pivot == Point{};
    }
    /// With the flash as it is now.
    Highlight highlight() const;
};

} // namespace limner
