#include "bot.hpp"

#include <cmath>

namespace brawler {
namespace {

/// Whether something to stand on lies beneath a point, and not lava.
bool hasFooting(const World& world, Point at) {
    return world.rayCast(at, at + Point{0, 400}, QueryFilter{.mask = sceneryLayer}).has_value();
}

/// The way to the footing that is nearest to where it is flying.
double wayToSafety(const World& world, const Component& self) {
    const Point ahead = self.center() + Point{12 * self.speedX, -20};
    for (int step = 0; step < 12; ++step)
        for (const double side : {facing(self), -facing(self)})
            if (const Point at = ahead + Point{16 * step * side, 0};
                hasFooting(world, at) && !world.isSolid({at.x, at.y, 1, 1}))
                return at.x < self.center().x ? -1 : 1;
    return 0;
}

} // namespace

Intent botIntent(World& world, const Component& self, const Component* rival, int seat, bool isJumping) {
    if (!rival) return {};
    const Point gap = rival->center() - self.center();
    const double towards = gap.x < 0 ? -1 : 1;
    const bool isLevel = std::abs(gap.y) < 24;

    Intent intent;
    // Now and then it wanders off, so that two cannot wait for each other for ever.
    if (const std::uint64_t beat = world.frameNo() / 40 + 2 * seat; beat % 7 == 0 && !isLevel)
        intent.run = beat % 2 == 0 ? -1 : 1;
    else if (!isLevel && std::abs(gap.x) < 90 && !world.canSee(self, *rival))
        intent.run = facing(self); // round what is between them
    else if (std::abs(gap.x) > 24 || facing(self) != towards)
        intent.run = towards;
    intent.swing = isLevel && std::abs(gap.x) < 44 && world.random.chance(0.12);
    intent.drop = gap.y > 40 && hasFooting(world, self.center() + Point{0, 24}) && world.random.chance(0.1);

    bool wantsHeight = self.onWall() != 0 || (gap.y < -40 && std::abs(gap.x) < 120 && world.random.chance(0.1));
    if (self.onGround() && !hasFooting(world, self.center() + Point{12 * intent.run, 0})) {
        wantsHeight = std::abs(gap.x) > 60 || !isLevel;
        if (!wantsHeight) intent.run = 0;
    } else if (!self.onGround() && self.gravitySpeed > 1 && !hasFooting(world, self.center())) {
        intent.run = wayToSafety(world, self);
        wantsHeight = self.gravitySpeed > 4;
    }
    // It holds the button while it rises, and must let go before it can press again.
    intent.jump = isJumping ? self.gravitySpeed < 0 : wantsHeight;
    return intent;
}

} // namespace brawler
