#pragma once

#include <limner/color.hpp>

#include <cstddef>
#include <vector>

namespace limner {

/// The pixels of a frame, row by row from the top.
struct Picture {
    int width = 0;
    int height = 0;
    std::vector<Color> pixels;

    Color at(int x, int y) const { return pixels.at(static_cast<std::size_t>(y) * width + x); }
};

} // namespace limner
