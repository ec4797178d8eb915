// Components: making and ending them, and the fields that a script cannot reach in memory.
#include "objects.hpp"

#include "bitmap.hpp"
#include "component_access.hpp"
#include "saturated.hpp"
#include "stage.hpp"

namespace limner::script {
namespace {

/// Gives the value that a field is to have: the one written, made fit for it, or else the one that it has.
struct Write {
    const double* value;

    template <class T>
    T operator()(T now) const {
        if (!value) return now;
        if constexpr (std::is_enum_v<T>)
            return static_cast<T>(static_cast<int>(*value));
        else if constexpr (std::is_integral_v<T>)
            return saturated<T>(*value);
        else
            return static_cast<T>(*value);
    }
};

double spriteField(SpriteObject& sprite, int field, Write write) {
    switch (field) {
    case FirstFrame: return sprite.firstFrame = write(sprite.firstFrame);
    case FrameCount: return sprite.frameCount = write(sprite.frameCount);
    case FrameSpeed: return sprite.frameSpeed = write(sprite.frameSpeed);
    case Loop: return sprite.loop = write(sprite.loop);
    case Paused: return sprite.paused = write(sprite.paused);
    case CurrentFrame:
        if (write.value) sprite.gotoFrame(write(0));
        return sprite.currentFrame;
    case ShownFor: return sprite.shownFor() = write(sprite.shownFor());
    default: return static_cast<int>(sprite.direction = write(sprite.direction));
    }
}

double ownField(Component& c, int field, Write write) {
    if (typeid(c) == typeid(SpriteObject)) return spriteField(static_cast<SpriteObject&>(c), field, write);
    if (typeid(c) != typeid(ParticleObject)) return 0;
    auto& particle = static_cast<ParticleObject&>(c);
    double& value = particle.own[field - FirstOwn];
    value = write(value);
    particle.fade();
    return value;
}

[[gnu::noinline]] double useField(Component& c, int field, Write write) {
    switch (field) {
    case Tint: return bytesOf(c.color = colorWithBytes(write(bytesOf(c.color))));
    case Look: return static_cast<int>(c.type = write(c.type));
    case Opacity: return c.alpha = write(c.alpha);
    case Magnification: return c.scale = write(c.scale);
    case Layer: return c.layer = write(c.layer);
    case Lifetime: return c.life = write(c.life);
    case Solidity: return static_cast<int>(c.solid = write(c.solid));
    case Collision: return static_cast<int>(c.collide = write(c.collide));
    case Physics: return c.physics = write(c.physics);
    case ChangeAngle: return c.changeAngle = write(c.changeAngle);
    case AngularMovement: return c.angularMovement = write(c.angularMovement);
    case IsCircle: return c.isCircle = write(c.isCircle);
    case Hidden: return c.hidden = write(c.hidden);
    case FlipX: return c.flipX = write(c.flipX);
    case FlipY: return c.flipY = write(c.flipY);
    case StayFixed: return c.stayFixed = write(c.stayFixed);
    case DestroyOutside: return c.destroyOutside = write(c.destroyOutside);
    default: return ownField(c, field, write);
    }
}

} // namespace

LIMNER_EXPORT(create) Component* create(int kind) {
    if (kind == 0) return new PlainObject;
    if (kind == 2) return new ParticleObject;
    auto* sprite = new SpriteObject;
    sprite->onComplete = [](Sprite& done) { notify(done, Event::Complete); };
    return sprite;
}

/// Ends it unless the engine has a use for it, and leaves that many of its fields in `numbers`.
LIMNER_EXPORT(release) bool release(Component* c, int count) {
    if (ComponentAccess::isHeld(*c)) return false;
    std::copy_n(&c->x, Tint, numbers.begin());
    for (int field = Tint; field < count; ++field) numbers[field] = useField(*c, field, {});
    delete c;
    return true;
}

LIMNER_EXPORT(getField) double getField(Component& c, int field) {
    return useField(c, field, {});
}

LIMNER_EXPORT(setField) double setField(Component& c, int field, double value) {
    return useField(c, field, {&value});
}

/// Says which of its methods the script has replaced. A painter hands the drawing over, in its turn.
LIMNER_EXPORT(hook) void hook(Component& c, bool draws, bool moves, bool hears) {
    if (draws) c.onDraw([](Component&, Canvas&) {});
    if (moves) c.onMove([](Component& self) { notify(self, Event::Move); });
    if (hears)
        c.onHitSolid([](Component& self, const Hit& hit) {
            answer(hit);
            notify(self, Event::Hit);
        });
}

LIMNER_EXPORT(nameImage) const Image* nameImage(int path) {
    return new Image(host::takeReply(path));
}

LIMNER_EXPORT(setImage) void setImage(Component& c, const Image* image) {
    c.image = image ? *image : Image();
}

/// Many writes to a sprite come through here, so it must not start the frame's time again.
LIMNER_EXPORT(setSheet) void setSheet(SpriteObject& sprite, const Image* image, int width, int height) {
    sprite.ownSheet() = SpriteSheet(image ? *image : Image(), {width, height}, 1);
    const double shownFor = sprite.shownFor();
    sprite.gotoFrame(sprite.currentFrame);
    sprite.shownFor() = shownFor;
}

LIMNER_EXPORT(playClip) void playClip(SpriteObject& sprite, double first, double last, double speed, bool loop) {
    const auto frame = [](double index) {
        return static_cast<int>(std::clamp(index, 0.0, 1.0 * SpriteSheet::maxFrames));
    };
    sprite.start({frame(std::min(first, last)), frame(std::max(first, last)), speed, loop,
                  first > last ? Direction::Reverse : Direction::Forward});
}

LIMNER_EXPORT(rewind) void rewindSprite(SpriteObject& sprite) {
    sprite.reset();
}

LIMNER_EXPORT(animate) void animate(SpriteObject& sprite) {
    sprite.stepped = true;
    sprite.updateAnimation();
}

} // namespace limner::script
