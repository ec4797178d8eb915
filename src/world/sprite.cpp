#include <limner/sprite.hpp>

#include "component_access.hpp"
#include "strings.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {

Sprite::Sprite(const Image& picture, int frameWidth, int frameHeight, int frames, double speed, double x, double y)
    : Sprite(SpriteSheet(picture, {frameWidth, frameHeight}, std::max(frames, 1)), x, y) {
    frameSpeed = speed;
}

Sprite::Sprite(SpriteSheet sheet, double x, double y)
    : Component(sheet.frameSize().x, sheet.frameSize().y, sheet.frame(0).image, x, y), frameCount(sheet.count()),
      sheet_(std::move(sheet)) {
    ComponentAccess::setAnimated(*this);
}

const SpriteSheet::Frame& Sprite::frame(int index) {
    if (index >= sheet_.count() && index < SpriteSheet::maxFrames) sheet_.extendTo(index + 1);
    return sheet_.frame(index);
}

void Sprite::gotoFrame(int index) {
    currentFrame = imageFrame_ = index;
    shownFor_ = 0;
    image = frame(index).image;
}

void Sprite::reset() {
    const bool backwards = direction == Direction::Reverse || direction == Direction::PingPongReverse;
    passesDone_ = 0;
    then_ = {};
    gotoFrame(backwards ? lastFrame() : firstFrame);
}

void Sprite::start(const Animation& clip) {
    firstFrame = clip.first;
    frameCount = clip.last - clip.first + 1;
    frameSpeed = clip.speed;
    loop = clip.loop;
    direction = clip.direction;
    passes = clip.passes;
    paused = false;
    reset();
}

void Sprite::playOnce(std::function<void(Sprite&)> then) {
    loop = paused = false;
    reset();
    then_ = std::move(then);
}

int Sprite::lastFrame() const {
    return static_cast<int>(
        std::min<std::int64_t>(std::int64_t{firstFrame} + std::max(frameCount, 1), SpriteSheet::maxFrames) - 1);
}

bool Sprite::advance() {
    const bool pingPong = direction == Direction::PingPong || direction == Direction::PingPongReverse;
    const bool startsBackwards = direction == Direction::Reverse || direction == Direction::PingPongReverse;
    const int last = lastFrame();
    const bool backwards = startsBackwards != (pingPong && passesDone_ % 2 == 1);
    if (backwards ? currentFrame > firstFrame : currentFrame < last) {
        currentFrame += backwards ? -1 : 1;
        return true;
    }

    if (!loop && passesDone_ + 1 >= passes) return false;
    passesDone_ = loop ? 1 - passesDone_ % 2 : passesDone_ + 1;
    // A ping-pong shows the frame at which it turns only once.
    if (pingPong && last > firstFrame)
        currentFrame = backwards ? firstFrame + 1 : last - 1;
    else
        currentFrame = backwards ? last : firstFrame;
    return true;
}

void Sprite::updateAnimation() {
    const World* owner = world();
    if (owner && std::exchange(steppedIn_, owner->internals().sceneTicks) == owner->internals().sceneTicks) return;
    if (currentFrame != imageFrame_) gotoFrame(currentFrame);
    if (paused) return;

    // The remainder of a frame's time carries over, so that frame times which are not whole ticks do not drift.
    const double ticksInMs = (owner ? owner->internals().tickRate : WorldOptions().tickRate) / 1000.0;
    const auto length = [&] {
        return std::max(0.01, frameSpeed > 0 ? frameSpeed : frame(currentFrame).ms * ticksInMs);
    };
    while (!paused && shownFor_ + tickEpsilon >= length()) {
        // Carry over less than a tick, even if the frame was shortened after it began.
        shownFor_ = std::min(shownFor_ - length(), 1 - 2 * tickEpsilon);
        paused = !advance();
    }
    shownFor_ += 1;
    if (std::exchange(imageFrame_, currentFrame) != currentFrame) image = frame(currentFrame).image;
    if (!paused) return;
    // A copy, since the call may replace the function or delete the sprite.
    const auto then = then_ ? std::exchange(then_, {}) : onComplete;
    if (then && owner) owner->internals().noteWrites();
    if (then) then(*this);
}

void Sprite::drawFrame(Canvas& canvas, int index, double atX, double atY) {
    canvas.drawImage(frame(index).image, {atX, atY, width, height}, color);
}

AnimatedSprite::AnimatedSprite(const Image& picture, int frameWidth, int frameHeight, double x, double y)
    : AnimatedSprite(SpriteSheet(picture, {frameWidth, frameHeight}, 1), x, y) {}

AnimatedSprite::AnimatedSprite(SpriteSheet sheet, double x, double y) : Sprite(std::move(sheet), x, y) {
    paused = true;
}

void AnimatedSprite::addAnimation(std::string_view name, int first, int last, double speed, bool loops) {
    ownSheet().addAnimation(name, {first, last, speed, loops});
}

void AnimatedSprite::playAnimation(std::string_view name) {
    if (name == currentAnim_ && !name.empty()) return;
    const auto found = animations().find(name);
    if (found == animations().end()) {
        std::string known;
        for (const auto& [each, clip] : animations()) known += (known.empty() ? "" : ", ") + each;
        return report("playAnimation(" + inQuotes(name) + ") did nothing: " +
                      (known.empty() ? "its sprite has no clips" : "its sprite's clips are " + inQuotes(known)));
    }
    currentAnim_ = name;
    start(found->second);
}

} // namespace limner
