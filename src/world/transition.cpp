#include "transition.hpp"

#include "time_scope.hpp"

#include <limner/trig.hpp>
#include <limner/tween.hpp>

#include <algorithm>
#include <array>

namespace limner {
namespace {

/// Fills all but a circle about the centre. The outline goes round the circle one way, and round a box the other.
void fillAround(Canvas& canvas, Point center, double radius, Color color) {
    constexpr int sides = 96;
    std::array<Point, sides + 7> outline;
    for (int i = 0; i <= sides; ++i) outline[i] = center + trig::direction(i % sides * 2 * trig::pi / sides) * radius;
    const double far = 2 * trig::length(center);
    const std::array<Point, 6> box{{{far, 0}, {far, -far}, {-far, -far}, {-far, far}, {far, far}, {far, 0}}};
    for (std::size_t i = 0; i < box.size(); ++i) outline[sides + 1 + i] = center + box[i];
    canvas.fillPolygon(outline, color);
}

} // namespace

void TransitionPlayer::cover(const TransitionOptions& options, double ticks, bool atOnce) {
    if (isCovering_ || options.transition == Transition::None) return;
    constexpr double longest = 1e6; // or the change would never come
    options_ = options;
    step_ = 1 / std::clamp(ticks / 2, 1.0, longest);
    isCovering_ = true;
    if (atOnce) covered_ = 1;
}

void TransitionPlayer::advance() {
    covered_ += isCovering_ ? step_ : -step_;
    if (covered_ < tickEpsilon / 2) covered_ = 0;
    if (covered_ > 1 - tickEpsilon / 2) covered_ = 1;
}

void TransitionPlayer::draw(Canvas& canvas, double width, double height) const {
    if (covered_ == 0) return;
    const Color color = options_.color;
    const double share = ease(Ease::InOutSine, covered_);
    const Point center{width / 2, height / 2};
    if (covered_ == 1)
        canvas.fillRect(0, 0, width, height, color);
    else if (options_.transition == Transition::Wipe)
        canvas.fillRect(isCovering_ ? 0 : width * (1 - share), 0, width * share, height, color);
    else if (options_.transition == Transition::Iris)
        fillAround(canvas, center, trig::length(center) * (1 - share), color);
    else
        canvas.fillRect(0, 0, width, height, color.withAlpha(color.a / 255.0 * share));
}

} // namespace limner
