#pragma once

#include "members.hpp"

#include <limner/sprite.hpp>

namespace limner::script {

/// As in js/limn/fields.ts. The doubles from x to radius come first, and a sprite's or a particle's own last.
// clang-format off
enum Field : std::uint8_t {
    Tint = 13, Look, Opacity, Magnification, Layer, Lifetime, Solidity, Collision, Physics, ChangeAngle,
    AngularMovement, IsCircle, Hidden, FlipX, FlipY, StayFixed, DestroyOutside, FirstOwn,
    FirstFrame = FirstOwn, FrameCount, FrameSpeed, Loop, Paused, CurrentFrame, ShownFor, Backwards, FieldCount,
};
// clang-format on

/// Keeps all the objects of a type side by side, and uses their storage again.
template <class T>
struct Pooled {
    static Pool& pool() {
        static Pool& slots = *new Pool(sizeof(T), alignof(T));
        return slots;
    }
    static void* operator new(std::size_t /*size*/) { return pool().take(); }
    static void operator delete(void* slot) { pool().release(slot); }

private:
    friend T;
    Pooled() = default;
};

class PlainObject final : public Component, public Pooled<PlainObject> {};

/// A Sprite or an AnimatedSprite. The clips of one are a plain JavaScript object.
class SpriteObject final : public Sprite, public Pooled<SpriteObject> {
public:
    SpriteObject() : Sprite(SpriteSheet()) {}

    using Sprite::ownSheet;
    using Sprite::shownFor;
    using Sprite::start;

    /// Whether the script has stepped it since it last drew it.
    bool stepped = false;
};

/// Limn's particles are components, which games keep, change and subclass.
class ParticleObject final : public Component, public Pooled<ParticleObject> {
public:
    /// As ParticleOptions describes them.
    enum Own : std::uint8_t { Life, Friction, Alpha, AlphaFade, Scale, ScaleFade, RotationSpeed };
    std::array<double, FieldCount - FirstOwn> own{};

    void move() override;
    void moveAngle() override { move(); }
    /// Makes it look as `own` says.
    void fade();
};

} // namespace limner::script
