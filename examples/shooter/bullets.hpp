#pragma once

#include "field.hpp"

#include <array>

namespace shooter {

enum class Hue : std::uint8_t { Pink, Amber, Violet, Green };

/// The enemies' bullets. The engine pools them, moves them, and drops those that leave the field.
class Bullets : public Group<> {
public:
    explicit Bullets(World& world);

    /// One bullet, from the rim of whatever fires it.
    void fire(const Component& from, Point speed, Hue hue);
    /// `count` bullets, `step` radians apart, about the direction `angle`.
    void fan(const Component& from, int count, double angle, double step, double speed, Hue hue);
    void ring(const Component& from, int count, double angle, double speed, Hue hue);

private:
    std::array<Image, 4> looks_;
};

/// The direction from one component's centre to another's.
double aim(const Component& from, const Component& to);

} // namespace shooter
