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
      sheet_(std::move(sheet)), shownSize_(sheet_.frame(0).size) {
    ComponentAccess::setAnimated(*this);
}

const SpriteSheet::Frame& Sprite::frame(int index) {
    if (index >= sheet_.count() && index < SpriteSheet::maxFrames) sheet_.extendTo(index + 1);
    return sheet_.frame(index);
}

Point Sprite::scaled(Point inFrame) const {
    if (!(shownSize_.x > 0 && shownSize_.y > 0)) return inFrame;
    return {width / shownSize_.x * inFrame.x, height / shownSize_.y * inFrame.y};
}

void Sprite::showFrame(int index) {
    const SpriteSheet::Frame& shown = frame(index);
    imageFrame_ = index;
    image = shown.image;
    if (shown.size == shownSize_ || !(shown.size.x > 0 && shown.size.y > 0)) return;
    const Point size = scaled(shown.size);
    width = size.x;
    height = size.y;
    shownSize_ = shown.size;
    if (const World* owner = world()) owner->internals().noteWrites();
}

void Sprite::gotoFrame(int index) {
    currentFrame = index;
    shownFor_ = 0;
    finished_ = false;
    showFrame(index);
}

void Sprite::gotoFrame(std::string_view name) {
    if (const int index = sheet_.frameNamed(name); index >= 0) gotoFrame(index);
}

void Sprite::play() {
    if (isFinished() && currentFrame == imageFrame_) reset();
    paused = false;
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

bool Sprite::noteRequest() {
    return std::exchange(stepsSinceRequest_, 0) <= 1;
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
    stepsSinceRequest_ = std::min(stepsSinceRequest_ + 1, 2);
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
    if (imageFrame_ != currentFrame) showFrame(currentFrame);
    finished_ = paused;
    if (!paused) return;
    // A copy, since the call may replace the function or delete the sprite.
    const auto then = then_ ? std::exchange(then_, {}) : onComplete;
    if (then && owner) owner->internals().noteWrites();
    if (then) then(*this);
}

void Sprite::drawFrame(Canvas& canvas, int index, double atX, double atY) {
    const SpriteSheet::Frame& drawn = frame(index);
    const Point size = drawn.size == shownSize_ ? Point{width, height} : scaled(drawn.size);
    canvas.drawImage(drawn.image, {atX, atY, size.x, size.y}, color);
}

std::optional<Point> Sprite::slicePoint(std::string_view name) const {
    const auto slice = sheet_.slice(name, currentFrame);
    return slice ? std::optional(scaled(slice->pivot)) : std::nullopt;
}

AnimatedSprite::AnimatedSprite(const Image& picture, int frameWidth, int frameHeight, double x, double y)
    : AnimatedSprite(SpriteSheet(picture, {frameWidth, frameHeight}, 1), x, y) {}

AnimatedSprite::AnimatedSprite(SpriteSheet sheet, double x, double y) : Sprite(std::move(sheet), x, y) {
    paused = true;
}

void AnimatedSprite::addAnimation(std::string_view name, int first, int last, double speed, bool loops) {
    ownSheet().addAnimation(name, {first, last, speed, loops});
}

void AnimatedSprite::playAnimation(std::string_view name, bool restart) {
    const bool isRepeated = noteRequest();
    if (name == currentAnim_ && !name.empty() && !restart) {
        if (!isRepeated) play();
        return;
    }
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
