#pragma once

#include <limner/image.hpp>

#include <array>

/// The pictures in sheet.png. Each is drawn at three times its size.
struct Art {
    limner::Image sheet{"sheet.png"};

    limner::Image standing = cell(0, 12, 16);
    std::array<limner::Image, 2> running{cell(1, 12, 16), cell(2, 12, 16)};
    limner::Image jumping = cell(3, 12, 16);
    std::array<limner::Image, 2> slime{cell(4, 14, 10), cell(5, 14, 10)};
    limner::Image coin = cell(6, 8, 8);
    limner::Image heart = cell(7, 9, 8);
    limner::Image grass = cell(8, 16, 16);
    limner::Image earth = cell(9, 16, 16);
    limner::Image plank = cell(10, 16, 6);
    limner::Image spikes = cell(11, 15, 8);
    limner::Image flowers = cell(12, 16, 7);
    limner::Image flag = cell(13, 16, 32);

    limner::Image cell(int column, int width, int height) const { return sheet.region(column * 16, 0, width, height); }
};
