#include "bound/limn.hpp"

#include "component_access.hpp"
#include "world_state.hpp"

#include <algorithm>

namespace limner::script {
namespace {

Label& labelOf(Component& component) {
    if (!component.label()) component.setText({}, {}, component.color);
    return const_cast<Label&>(*component.label());
}

} // namespace

void revive(Component& component) {
    ComponentAccess::revive(component);
}

void setDrawsItself(Component& component, bool draws) {
    if (draws)
        component.onDraw([](Component&, Canvas&) {});
    else
        component.onDraw({});
}

void setWords(Component& component, std::string_view text) {
    labelOf(component).text = text;
}

void setTextStyle(Component& component, const TextStyle& style) {
    static_cast<TextStyle&>(labelOf(component)) = style;
}

void project(Component& component, double speed, double degrees, double gravity, double ground) {
    move::project(component, speed, degrees, gravity, ground);
    if (World* world = component.world()) world->internals().tweens.launch(component, gravity, ground, true);
}

void copyCamera(const Camera& from, Camera& to) {
    to = from;
}

void LimnSprite::setGrid(const Image& picture, int frameWidth, int frameHeight) {
    ownSheet() = SpriteSheet(picture, {frameWidth, frameHeight}, 1);
    const double shown = shownFor();
    const Point size{width, height}; // Limn's sprites keep theirs
    gotoFrame(currentFrame);
    shownFor() = shown;
    width = size.x;
    height = size.y;
}

void LimnSprite::restart() {
    paused = false;
    reset();
    shownFor() = 1;
}

void LimnSprite::playClip(double first, double last, double speed, bool loops) {
    const auto frameAt = [](double index) {
        return static_cast<int>(std::clamp(index, 0.0, 1.0 * SpriteSheet::maxFrames));
    };
    start({frameAt(std::min(first, last)), frameAt(std::max(first, last)), speed, loops,
           first > last ? Direction::Reverse : Direction::Forward});
}

void LimnSprite::setStepsItself(bool steps) {
    ComponentAccess::setAnimated(*this, steps);
}

void LimnParticle::move() {
    speedX *= friction;
    speedY = (speedY + gravity) * friction;
    x += 2 * speedX; // Limn moves each twice in a tick, and its games are tuned to that
    y += 2 * speedY;
    angle += rotationSpeed;
    alpha = static_cast<float>(opacity -= alphaFade);
    scale = static_cast<float>(magnification -= scaleFade);

    constexpr double rounding = 1e-9;
    if (!(--ticksLeft > 0 && opacity > rounding)) destroy();
}

void LimnParticleSource::emit(double x, double y, const ParticleOptions& options) {
    if (const auto call = onEmit) call(x, y, options); // a copy, since the call may replace it
}

double LimnParticleSource::flow(double x, double y, const ParticleOptions& options, double seconds, double owed) {
    stream(x, y, options, seconds, owed);
    return owed;
}

ParticleOptions defaultParticleOptions() {
    return {};
}

} // namespace limner::script
