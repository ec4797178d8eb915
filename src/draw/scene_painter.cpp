#include "scene_painter.hpp"

#include "component_access.hpp"
#include "text_box.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <limits>

namespace limner {
namespace {

/// The map from a component's own pixels, measured from its centre, to the frame's.
Transform aboutCenter(const ComponentFields& look, Point center, double angle, const Transform& toPixels) {
    Transform own{toPixels.xAxis, toPixels.yAxis, toPixels(center)};
    if (angle != 0) own = own * Transform::rotation(angle);
    own.xAxis = own.xAxis * (look.flipX ? -look.scale : look.scale);
    own.yAxis = own.yAxis * (look.flipY ? -look.scale : look.scale);
    return own;
}

Point halfSizeOf(const ComponentFields& look) {
    return look.type == Type::Circle ? Point{1, 1} * halfLongerSide(look) : Point{look.width, look.height} * 0.5;
}

} // namespace

void ScenePainter::begin(const World& world, const View& view) {
    const WorldState& state = world.internals();
    world_ = &world;
    view_ = view;
    behind_ = 1 - view.progress;
    screenToPixels_ = Transform::scaling(view.scale, view.scale);
    worldToPixels_ = screenToPixels_ * (view.camera ? *view.camera : world.camera.transform(view.progress));
    uprightZoom_ = isUpright(worldToPixels_) ? std::max(worldToPixels_.xAxis.x, 0.0) : 0;
    const Scene* scene = state.stepped ? state.stepped : state.find(world.scene);
    places_ = scene ? scene->places() : std::span<Component* const>();
    if (state.stepped) places_ = places_.first(std::min(places_.size(), state.closedPlaces));
    recording_ = &world.canvas.recording();
    writer_.begin(view.width, view.height);
    lastSprite_ = {};
}

void ScenePainter::paintScene() {
    listStrata();

    // Most scenes are in layer order as they stand, and are read once. The last frame tells which to expect.
    const std::size_t backdrop = list_.quads.size();
    if (view_.part == View::Part::Beneath || order_.shuffled() || !world_->internals().layersByY.empty() ||
        !paintInOrder()) {
        list_.quads.resize(backdrop);
        strataPainted_ = 0;
        startOver();
        paintByLayer();
    }
    paintStrata(std::numeric_limits<int>::max());
}

inline Point ScenePainter::shownAt(const Component& c) const {
    return ComponentAccess::place(c) - ComponentAccess::step(c) * behind_;
}

// The usual sprite, upright and at its own size, by the shortest way to what paintComponent() would make of it.
// The attributes keep GCC from taking the end of so many tests for cold code.
[[gnu::always_inline]] inline bool ScenePainter::copySprite(const Component& c) {
    if (c.type != Type::Image || c.scale != 1 || c.angle != 0 || ComponentAccess::turn(c) != 0 ||
        ComponentAccess::isFixed(c) || ComponentAccess::drewItself(c)) [[unlikely]]
        return false;
    if (const SpriteLook look(c); look != lastSprite_.look) {
        const Point reach = Point{c.width, c.height} * uprightZoom_ * 0.5;
        const QuadWriter::Copy* copy = images_.recentCopy(c.image, reach);
        if (!copy) [[unlikely]]
            return false;
        lastSprite_.look = look;
        lastSprite_.reach = reach;
        lastSprite_.copy = *copy;
        lastSprite_.ink = inkOf(c.color, c.alpha, c.blend);
    }
    const Point center = shownAt(c) * uprightZoom_ + lastSprite_.reach + worldToPixels_.origin;
    if (writer_.inView(center, lastSprite_.reach)) [[likely]]
        writer_.copy(center, lastSprite_.copy, lastSprite_.ink, c.flipX, c.flipY);
    return true;
}

bool ScenePainter::paintInOrder() {
    int layer = view_.part == View::Part::Above ? 0 : std::numeric_limits<int>::min();
    const auto inOrder = [&](int next) {
        if (next == layer) [[likely]]
            return true;
        paintStrata(next);
        return std::exchange(layer, next) < next;
    };
    for (const Command& command : std::span(recording_->commands).first(recording_->loose)) {
        if (!inOrder(command.state.layer)) return false;
        play(command, worldToPixels_);
    }
    for (std::size_t place = 0; place < places_.size(); ++place) {
        prefetchAhead(places_, place);
        const Component* c = places_[place];
        if (!c || c->hidden) continue;
        if (!inOrder(c->layer)) return false;
        if (!copySprite(*c)) paintComponent(*c, place);
    }
    return true;
}

void ScenePainter::paintByLayer() {
    const std::size_t loose = recording_->loose;
    order_.clear();
    for (std::size_t i = 0; i < loose; ++i) order_.add(i, recording_->commands[i].state.layer);
    for (std::size_t place = 0; place < places_.size(); ++place) {
        const Component* c = places_[place];
        if (c && !c->hidden && view_.part != (c->layer < 0 ? View::Part::Above : View::Part::Beneath))
            order_.add(loose + place, c->layer);
    }

    order_.sort();
    for (const std::int16_t layer : world_->internals().layersByY) {
        order_.sortWithin(layer, [&](std::size_t index) {
            const double bottom = index < loose ? -Extent::far : places_[index - loose]->box().bottom();
            return std::isnan(bottom) ? 0 : bottom;
        });
    }

    for (const auto& [index, layer] : order_.items()) {
        if (strataPainted_ < strata_.size()) paintStrata(layer);
        if (index < loose)
            play(recording_->commands[index], worldToPixels_);
        else if (const Component& c = *places_[index - loose]; !copySprite(c))
            paintComponent(c, index - loose);
    }
}

void ScenePainter::paintStill(const Component& c, std::size_t place) {
    const double behind = std::exchange(behind_, 0);
    if (!copySprite(c)) paintComponent(c, place);
    behind_ = behind;
}

void ScenePainter::paintComponent(const Component& c, std::size_t place) {
    const Transform& toPixels = ComponentAccess::isFixed(c) ? screenToPixels_ : worldToPixels_;
    const Point at = shownAt(c);

    // It drew itself where the tick left it. The drawing is carried to where this frame shows it.
    if (ComponentAccess::drewItself(c) && paintOwn(c, place, toPixels * Transform::translation(at - Point{c.x, c.y})))
        return;

    const double angle = angleAt(c, ComponentAccess::turn(c));
    if (c.type != Type::Text) return paintLook(c, at, angle, toPixels, c.alpha, c.blend);
    if (const Label* label = c.label())
        paintLabel(c, label->text, *label, at, angle, toPixels, c.alpha, c.blend);
    else
        report("a text component has no words: call setText(), and keep a Tctxt as a Tctxt, not as a Component");
}

std::optional<Transform> ScenePainter::shapeOf(const ComponentFields& look, Point at, double angle,
                                               const Transform& toPixels) {
    if (!(look.width >= 0 && look.height >= 0 && look.scale > 0)) return std::nullopt;
    const Point half = halfSizeOf(look);
    const Transform own = aboutCenter(look, at + Point{look.width, look.height} * 0.5, angle, toPixels);
    return Transform{own.xAxis * half.x, own.yAxis * half.y, own.origin};
}

void ScenePainter::paintLook(const ComponentFields& look, Point at, double angle, const Transform& toPixels,
                             double alpha, Blend blend) {
    // A test that holds at any angle spares what is out of view its trigonometry.
    if (const Point half = halfSizeOf(look);
        angle != 0 && !writer_.inView(toPixels(at + Point{look.width, look.height} * 0.5),
                                      reachOf(toPixels) * ((half.x + half.y) * look.scale * overhangOf(look.image))))
        return;
    if (const auto shape = shapeOf(look, at, angle, toPixels))
        paintShape(look.type, look.image, *shape, inkOf(look.color, alpha, blend));
}

void ScenePainter::paintShape(Type type, const Image& image, const Transform& shape, Pixel ink) {
    if (ink == 0) return;
    if (type == Type::Image)
        images_.paint(image, {}, shape, ink, view_.pixelArt);
    else if (type == Type::Rect)
        paintBox(shape, ink);
    else if (writer_.inView(shape))
        writer_.ellipse(shape, 0, ink);
}

void ScenePainter::paintLabel(const ComponentFields& look, std::string_view text, const TextStyle& style, Point at,
                              double angle, const Transform& toPixels, double alpha, Blend blend) {
    if (!(look.scale > 0)) return;
    const bool plain = angle == 0 && look.scale == 1 && !look.flipX && !look.flipY;
    const Point pivot = plain ? Point{} : measureText(&fonts_, text, style).box.center();
    const Transform fromAnchor = aboutCenter(look, at + pivot, angle, toPixels) * Transform::translation(-pivot);
    paintText(text, style, fromAnchor, look.color, alpha, blend);
}

} // namespace limner
