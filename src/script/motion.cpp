// Component's methods, `move`, tweens and the camera.
#include "component_access.hpp"
#include "objects.hpp"
#include "stage.hpp"

#include <limner/move.hpp>

namespace limner::script {
namespace {

/// In Limn a destroyed object is merely one that is on no display: it still crashes, and can be followed.
Component& revived(Component& c) {
    ComponentAccess::revive(c);
    return c;
}

} // namespace

/// As in js/limn/actions.ts. They share an export because each name costs more bytes than its code.
// clang-format off
enum class Action : std::uint8_t {
    Move, MoveAngle, HitBottom, Circular, Clicked, Fixed, Show, Destroy, Forward, Turn, Circle, Teleport, PointTo,
    Position, Bound, BoundTo, Accelerate, Decelerate, GlideX, GlideY, Project, Box, IsAdded, OnGround, OnCeiling,
    OnWall, DropThrough, CancelTweens, Leapt,
};
// clang-format on

namespace {

int actInWorld(Component& c, Action action, double a, double b, double third, double fourth) {
    const InWorld lent(c);
    switch (action) {
    case Action::HitBottom: return c.hitBottom(a);
    case Action::Clicked: return c.clicked();
    case Action::Fixed: c.fixed(); break;
    case Action::Position: move::position(c, static_cast<Side>(a), b); break;
    case Action::Bound: move::bound(c); break;
    case Action::GlideX: move::glideX(c, a, b); break;
    case Action::GlideY: move::glideY(c, a, b); break;
    case Action::Project: move::project(c, a, b, third, fourth); break;
    default: const Rect box = c.box(); answer({box.x, box.y, box.width, box.height});
    }
    return 0;
}

} // namespace

LIMNER_EXPORT(act) int act(Component& c, Action action, double a, double b, double third, double fourth) {
    switch (action) {
    case Action::Move: c.move(); break;
    case Action::MoveAngle: c.moveAngle(); break;
    case Action::Circular: std::isnan(a) ? c.enableCircleCollision() : c.enableCircleCollision(a); break;
    case Action::Show: c.show(); break;
    case Action::Destroy: c.destroy(); break;
    case Action::Forward: move::forward(c, a); break;
    case Action::Turn: move::turnLeft(c, a); break;
    case Action::Circle: move::circle(c, a); break;
    case Action::Teleport: move::teleport(c, a, b); break;
    case Action::PointTo: move::pointTo(c, a, b); break;
    case Action::BoundTo: move::boundTo(c, {a, b, third, fourth}); break;
    case Action::Accelerate: move::accelerate(c, a, b, third, fourth); break;
    case Action::Decelerate: move::decelerate(c, a, b); break;
    case Action::IsAdded: return c.world() != nullptr;
    case Action::OnGround: return c.onGround();
    case Action::OnCeiling: return c.onCeiling();
    case Action::OnWall: return c.onWall();
    case Action::DropThrough: c.dropThrough(); break;
    case Action::CancelTweens: world().cancelTweens(c); break;
    case Action::Leapt: return ComponentAccess::teleported(c);
    default: return actInWorld(c, action, a, b, third, fourth);
    }
    return 0;
}

/// What is asked of two components, as in js/limn/actions.ts.
enum class Meeting : std::uint8_t { Crash, CrashCircle, HitObject, Distance };

LIMNER_EXPORT(meet) double meet(Component& a, Component& b, Meeting meeting) {
    // Text has no size outside a world.
    std::optional<InWorld> first;
    std::optional<InWorld> second;
    if (revived(a).type == Type::Text) first.emplace(a);
    if (revived(b).type == Type::Text) second.emplace(b);
    switch (meeting) {
    case Meeting::Crash: return a.crashWith(b);
    case Meeting::CrashCircle: return a.crashWithCircle(b);
    case Meeting::HitObject: return move::hitObject(a, b);
    default: return state::distance(a, b);
    }
}

LIMNER_EXPORT(tween) void tween(Component& c, int field, double ms, double to, Ease ease) {
    using F = ComponentFields;
    static constexpr std::array doubles{&F::x,      &F::y,     &F::width,   &F::height,       &F::speedX,
                                        &F::speedY, &F::angle, &F::gravity, &F::gravitySpeed, &F::bounce,
                                        &F::aX,     &F::aY,    &F::radius};
    TweenOptions options{ease, [field](Component& done) { notify(done, Event::TweenDone, field); }};
    if (field < std::ssize(doubles))
        world().tween(revived(c), doubles[field], ms, to, std::move(options));
    else
        world().tween(revived(c), field == Field::Opacity ? &F::alpha : &F::scale, ms, to, std::move(options));
}

/// The world's camera, or else a copy of it for a Camera that is not the display's.
LIMNER_EXPORT(camera) Camera& camera(bool shown) {
    static Camera& spare = *new Camera;
    return shown ? world().camera : spare = world().camera;
}

LIMNER_EXPORT(follow) void follow(Camera& camera, Component& target, bool smooth) {
    camera.follow(revived(target), smooth);
}

LIMNER_EXPORT(setZoom) double setZoom(Camera& camera, double zoom) {
    camera.setZoom(zoom);
    return camera.zoom();
}

/// Leaves the part of the world that the canvas shows in `numbers`.
LIMNER_EXPORT(view) void cameraView() {
    const Rect view = world().camera.view();
    answer({view.x, view.y, view.width, view.height});
}

LIMNER_EXPORT(shake) void shake(Camera& camera, double x, double y, double angle) {
    camera.shake(x, y); // each ignores NaN
    camera.shakeRotation(angle);
}

} // namespace limner::script
