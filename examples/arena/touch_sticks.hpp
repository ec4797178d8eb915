#pragma once

#include "view.hpp"

#include <optional>

namespace arena {

/// Two sticks for a touch screen, each where a thumb lands. The left half moves, and the right aims and fires.
class TouchSticks {
public:
    /// Overrides the usual controls, which treat a finger as a mouse.
    void apply(const World& world, net::Controls& controls);
    void draw(Canvas& canvas) const;

private:
    struct Stick {
        std::int64_t finger;
        Point origin;
        Point lean{}; ///< No longer than 1.
    };

    std::optional<Stick> left_, right_;
    std::optional<Point> pointer_; ///< The mouse position that the last touch left behind.
    double aim_ = 0;
};

} // namespace arena
