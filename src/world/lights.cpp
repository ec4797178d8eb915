#include "lights.hpp"

#include "component_access.hpp"
#include "pivot.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>
#include <limner/trig.hpp>

#include <algorithm>

namespace limner {
namespace {

Point centerBetweenTicks(const Component& c, double behind) {
    const Point center = c.center() + pivotShift(c) - ComponentAccess::lastMove(c) * behind;
    if (!ComponentAccess::isFixed(c) || !c.world()) return center;
    return c.world()->camera.transform(1 - behind).inverse()(center + Point{c.aX - c.x, c.aY - c.y});
}

double angleBetweenTicks(const Component& c, double behind) {
    return c.changeAngle ? c.angle - ComponentAccess::lastRotation(c) * behind : 0;
}

} // namespace

Light::Light(Point at, double radius, Color color) : Component(0, 0, color, at.x, at.y) {
    this->radius = radius;
}

Light::Light(Component& carrier, double radius, Color color) : Light(carrier.center(), radius, color) {
    follow(carrier);
}

void Light::follow(Component& carrier) {
    if (&carrier == this) return report("follow() did nothing: a light cannot carry itself");
    carrier_ = carrier;
    carried_ = true;
    ComponentAccess::setDriven(*this);
}

void Light::stopFollowing() {
    carrier_ = {};
    carried_ = false;
}

Light& World::addLight(Component& carrier, double radius, Color color) {
    return spawn<Light>(carrier, radius, color);
}

Light& World::addLight(Point at, double radius, Color color) {
    return spawn<Light>(at, radius, color);
}

void Lights::add(Component& c) {
    if (ComponentAccess::asLight(c)) list_.add(c);
}

void Lights::tick() {
    for (const Entry& entry : list_.entries()) {
        Light* light = lightOf(entry);
        if (!light || !light->carried_) continue;
        if (!light->carrier_) {
            light->destroy();
            continue;
        }
        ComponentAccess::setDriven(*light); // for the next tick
        light->setCenter(poseOf(*light, 0).at);
        ComponentAccess::correctMotion(*light);
    }
    list_.prune(world_, ComponentAccess::asLight);
}

bool Lights::anyShown() const {
    return std::any_of(list_.entries().begin(), list_.entries().end(), [this](const Entry& entry) {
        const Light* light = lightOf(entry);
        return light && isShown(*light);
    });
}

Lights::Pose Lights::poseOf(const Light& light, double behind) {
    const Point direction = trig::direction(angleBetweenTicks(light, behind));
    const Component* carrier = light.carrier();
    if (!carrier) return {centerBetweenTicks(light, behind), direction};
    const Transform turn = Transform::rotation(angleBetweenTicks(*carrier, behind)) *
                           Transform::scaling(carrier->flipX ? -1 : 1, carrier->flipY ? -1 : 1);
    return {centerBetweenTicks(*carrier, behind) + turn(light.offset), turn(direction)};
}

Light* Lights::lightOf(const Entry& entry) const {
    Component* c = entry.target();
    // A light that was moved into a plain component is no longer a light.
    return c && c->world() == &world_ && ComponentAccess::asLight(*c) ? static_cast<Light*>(c) : nullptr;
}

bool Lights::isShown(const Light& light) const {
    Component* placed = light.carried_ ? light.carrier() : const_cast<Light*>(&light); // has() changes nothing
    if (!placed) return false;
    WorldState& state = world_.internals();
    const Scene* scene = state.find(state.stack.baseNumber());
    if (scene && scene->has(*placed)) return true;
    const StaticScene* statics = state.findStatic(world_.fake.scene);
    return statics && statics->scene.has(*placed);
}

} // namespace limner
