#pragma once

#include <limner/geometry.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace limner {

/// Steering that keeps discs apart. Of two that overlap, the one with farther to go is pushed away, and stops walking
/// into the other. So the first in a crowd is never held up, and a door cannot jam.
class CrowdSeparation {
public:
    struct Agent {
        Point at;
        double radius = 0;    ///< 0 takes no part.
        Point velocity{};     ///< What it wants, which apply() changes.
        double remaining = 0; ///< How far it has to go. The less, the higher its right of way.
        bool crowded = false; ///< Set by apply().
    };

    void apply(std::span<Agent> agents);

private:
    struct Disc {
        Point at;
        double radius;
        Point heading; // a unit vector, or zero
        Point velocity;
        Point push;
        double remaining;
        double brake; // the share of its velocity that it gives up
        std::uint32_t agent;
        Point aside{}; // its step round those ahead
        bool isBlockedLeft = false;
        bool isBlockedRight = false;
    };

    void sortIntoBuckets(std::span<const Agent> agents);
    std::uint32_t bucketAt(Point point) const;
    void meetRange(std::uint32_t index, std::uint32_t first, std::uint32_t end);
    static void meet(Disc& a, Disc& b, Point gap);

    double perCell_ = 1;
    bool sameSize_ = true;
    std::uint32_t mask_ = 0;
    std::uint32_t stride_ = 1;
    std::vector<std::uint32_t> starts_; // of each bucket in discs_, and then their end
    std::vector<Disc> discs_;
};

} // namespace limner
