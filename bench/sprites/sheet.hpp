#pragma once

#include "contender.hpp"

#include <limner/geometry.hpp>
#include <limner/random.hpp>

#include <vector>

/// The images that a scene of sprites shows: parts of one file.
struct Sheet {
    /// The orb has no opaque pixel. The ordinary sprites are the examples' art: opaque inside, with clear corners.
    explicit Sheet(const Contender& flags) : path(flags.ordinary ? ordinaryPath : orbPath), parts{{0, 0, 16, 16}} {
        if (!flags.ordinary) return;
        parts = {{0, 0, 12, 12},  {14, 0, 16, 16},  {32, 0, 24, 24},  {58, 0, 24, 24},
                 {84, 0, 32, 32}, {118, 0, 42, 30}, {162, 0, 36, 48}, {200, 0, 48, 48}};
    }

    /// The number of a part. Where there is only one, no random number is drawn.
    int pick(limner::Random& random) const {
        return parts.size() > 1 ? static_cast<int>(random.range(0, static_cast<double>(parts.size()))) : 0;
    }

    const char* path;
    std::vector<limner::PixelRect> parts;
};
