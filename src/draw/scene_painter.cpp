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

Point localHalfSize(const ComponentFields& look) {
    return look.type == Type::Circle ? Point{1, 1} * halfLongerSide(look) : Point{look.width, look.height} * 0.5;
}

} // namespace

void ScenePainter::begin(const View& view) {
    view_ = view;
    behind_ = 1 - view.progress;
    wasUnsorted_ = std::exchange(isUnsorted_, false);
    passes_.begin(view.width, view.height);
    aim({0, 0, view.width, view.height}, {});
}

void ScenePainter::begin(const World& world, const View& view) {
    world_ = &world;
    realProgress_ = view.progress;
    begin(view);
    showLevel(0);
    instances_.begin(view.takesInstances ? &world.internals() : nullptr, behind_, view.pixelArt);
    aim({0, 0, view.width, view.height}, view.camera ? *view.camera : world.camera.transform(view_.progress));
}

void ScenePainter::showLevel(std::size_t level) {
    const WorldState& state = world_->internals();
    const SceneStack::Shown shown = state.stack.shown(level_ = level);
    stepped_ = &shown.stepped;
    recording_ = &shown.recording;
    view_.progress = shown.clock.progress(realProgress_);
    behind_ = 1 - view_.progress;

    const Scene* scene = stepped_->scene || level > 0 ? stepped_->scene : state.find(state.stack.baseNumber());
    slots_ = scene ? scene->slots() : std::span<Component* const>();
    if (stepped_->scene) slots_ = slots_.first(std::min(slots_.size(), stepped_->processedSlots));
}

void ScenePainter::aim(const PixelRect& viewport, const Transform& camera) {
    screenToPixels_ = {{view_.scale, 0}, {0, view_.scale}, {-1.0 * viewport.x, -1.0 * viewport.y}};
    worldToPixels_ = screenToPixels_ * camera;
    uprightZoom_ = isUpright(worldToPixels_) ? std::max(worldToPixels_.xAxis.x, 0.0) : 0;
    writer_.setView(viewport.width, viewport.height);
    instances_.aim(worldToPixels_);
    lastSprite_ = {};
}

void ScenePainter::paintScene(const SceneFilter& filter) {
    filter_ = filter;
    layer_.reset();
    collectPlanes();

    // Most scenes are already in layer order and need one loop. If the last frame's was not, go straight to sorting.
    const PassWriter::Mark start = passes_.mark();
    if (level_ == 0 && !filter.onlyFixed && instances_.takesScene(slots_.size())) {
        paintByRuns();
    } else if (view_.part == View::Part::Beneath || filter.onlyFixed || wasUnsorted_ || isUnsorted_ ||
               !world_->internals().layersByY.empty() || !paintInOrder()) {
        passes_.rewind(start);
        planesPainted_ = 0;
        layer_.reset();
        restartScene();
        paintByLayer();
    }
    paintPlanesUpTo(std::numeric_limits<int>::max());
    if (layer_) endLayer(*layer_, layerStart_);
}

void ScenePainter::enterLayer(int layer) {
    if (layer_ == layer) return;
    if (layer_) endLayer(*layer_, layerStart_);
    layer_ = layer;
    layerStart_ = passes_.mark();
}

Point ScenePainter::interpolatedPosition(const Component& c) const {
    return ComponentAccess::drawPosition(c) - ComponentAccess::lastMove(c) * behind_;
}

const Transform& ScenePainter::toPixelsFor(const Component& c) const {
    return ComponentAccess::isFixed(c) ? screenToPixels_ : worldToPixels_;
}

// The fast path for an upright sprite at 1:1. It gives the same quad as paintComponent(), or returns false. The
// attributes stop GCC from treating the code after so many tests as cold.
[[gnu::always_inline]] inline bool ScenePainter::copySprite(const Component& c) {
    if (c.type != Type::Image || c.scale != 1 || c.angle != 0 || ComponentAccess::lastRotation(c) != 0 ||
        ComponentAccess::isFixed(c) || ComponentAccess::drewItself(c) || ComponentAccess::style(c)) [[unlikely]]
        return false;
    if (const SpriteKey look(c); look != lastSprite_.look) {
        const Point halfSize = Point{c.width, c.height} * uprightZoom_ * 0.5;
        const QuadWriter::Copy* copy = images_.recentCopy(c.image, halfSize);
        if (!copy || c.blend > Blend::Add) [[unlikely]]
            return false;
        lastSprite_.look = look;
        lastSprite_.halfSize = halfSize;
        lastSprite_.copy = *copy;
        lastSprite_.rgba = quadColor(c.color, c.alpha, c.blend);
    }
    const Point center = interpolatedPosition(c) * uprightZoom_ + lastSprite_.halfSize + worldToPixels_.origin;
    if (writer_.inView(center, lastSprite_.halfSize)) [[likely]]
        writer_.copy(center, lastSprite_.copy, lastSprite_.rgba, c.flipX, c.flipY);
    return true;
}

bool ScenePainter::paintInOrder() {
    constexpr int none = std::numeric_limits<int>::min();
    int layer = none;
    const int lowest = view_.part == View::Part::Above ? 0 : none;
    const auto advanceTo = [&](int next) {
        if (next < std::max(layer, lowest)) return false;
        paintPlanesUpTo(next);
        enterLayer(layer = next);
        return true;
    };
    for (const Command& command : std::span(recording_->commands).first(recording_->gameCommands)) {
        if (!filter_.has(command.state.layer, command.state.fixed)) continue;
        if (command.state.layer != layer && !advanceTo(command.state.layer)) return false;
        play(command, worldToPixels_);
    }
    for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
        prefetchAhead(slots_, slot);
        const Component* c = slots_[slot];
        if (!c || c->hidden) continue;
        if (c->layer != layer) [[unlikely]] {
            if (!filter_.has(c->layer, ComponentAccess::isFixed(*c))) continue;
            if (!advanceTo(c->layer)) return false;
        }
        if (!copySprite(*c) && filter_.has(layer, ComponentAccess::isFixed(*c))) paintComponent(*c, slot);
    }
    return true;
}

void ScenePainter::listByLayer() {
    const std::size_t gameCommands = recording_->gameCommands;
    order_.clear();
    const auto add = [this](std::size_t index, std::int16_t layer, bool fixed) {
        if (filter_.has(layer, fixed) && view_.part != (layer < 0 ? View::Part::Above : View::Part::Beneath))
            order_.add(index, layer);
    };
    const auto addComponent = [&](std::size_t slot) {
        const Component* c = slot < slots_.size() ? slots_[slot] : nullptr;
        if (c && !c->hidden) add(gameCommands + slot, c->layer, ComponentAccess::isFixed(*c));
    };
    for (std::size_t i = 0; i < gameCommands; ++i)
        add(i, recording_->commands[i].state.layer, recording_->commands[i].state.fixed);
    if (filter_.onlyFixed) {
        for (const std::size_t slot : stepped_->fixedSlots) addComponent(slot);
    } else {
        for (std::size_t slot = 0; slot < slots_.size(); ++slot) addComponent(slot);
        isUnsorted_ = isUnsorted_ || order_.unsorted();
    }

    sortByLayer([](std::size_t slot) { return slot; });
}

void ScenePainter::sortByLayer(const std::function<std::size_t(std::size_t)>& slotOf) {
    const std::size_t gameCommands = recording_->gameCommands;
    order_.sort();
    for (const std::int16_t layer : world_->internals().layersByY) {
        order_.sortWithin(layer, [&](std::size_t index) {
            const Component* c = index < gameCommands ? nullptr : slots_[slotOf(index - gameCommands)];
            const double bottom = c ? c->box().bottom() : -Aabb::infinity;
            return std::isnan(bottom) ? 0 : bottom;
        });
    }
}

void ScenePainter::paintByLayer() {
    const std::size_t gameCommands = recording_->gameCommands;
    listByLayer();
    for (const auto& [index, layer] : order_.items()) {
        if (layer_ != layer) {
            paintPlanesUpTo(layer);
            enterLayer(layer);
        }
        if (index < gameCommands)
            play(recording_->commands[index], worldToPixels_);
        else if (const Component& c = *slots_[index - gameCommands]; !copySprite(c))
            paintComponent(c, index - gameCommands);
    }
}

void ScenePainter::paintSlot(std::size_t slot) {
    const Component* c = slot < slots_.size() ? slots_[slot] : nullptr;
    if (c && !copySprite(*c) && filter_.has(c->layer, ComponentAccess::isFixed(*c))) paintComponent(*c, slot);
}

void ScenePainter::paintStatic(const Component& c, std::size_t slot) {
    const double behind = std::exchange(behind_, 0);
    if (!copySprite(c)) paintComponent(c, slot);
    behind_ = behind;
}

bool ScenePainter::paintOwnDrawing(const Component& c, std::size_t slot) {
    // It was recorded at the end-of-tick position, so translate it to the interpolated one.
    return ComponentAccess::drewItself(c) &&
           paintCustom(c, slot, toPixelsFor(c) * Transform::translation(interpolatedPosition(c) - Point{c.x, c.y}));
}

void ScenePainter::paintComponent(const Component& c, std::size_t slot) {
    if (ComponentAccess::style(c) || c.blend > Blend::Add) [[unlikely]]
        return paintStyled(c, slot);
    if (paintOwnDrawing(c, slot)) return;

    const Transform& toPixels = toPixelsFor(c);
    const Point at = interpolatedPosition(c);
    const double angle = angleAt(c, ComponentAccess::lastRotation(c));
    if (c.type != Type::Text) return paintAppearance(c, at, angle, toPixels, c.alpha, c.blend);
    if (const Label* label = c.label())
        paintLabel(c, label->text, *label, at, angle, toPixels, c.alpha, c.blend);
    else
        report("a text component has no words: call setText(), and keep a Tctxt as a Tctxt, not as a Component");
}

std::optional<Transform> ScenePainter::shapeOf(const ComponentFields& look, Point at, double angle,
                                               const Transform& toPixels) {
    if (!(look.width >= 0 && look.height >= 0 && look.scale > 0)) return std::nullopt;
    const Point half = localHalfSize(look);
    const Transform own = aboutCenter(look, at + Point{look.width, look.height} * 0.5, angle, toPixels);
    return Transform{own.xAxis * half.x, own.yAxis * half.y, own.origin};
}

void ScenePainter::paintAppearance(const ComponentFields& look, Point at, double angle, const Transform& toPixels,
                                   double alpha, Blend blend) {
    // Cull with a bound that holds at any angle, to skip the trigonometry for what is out of view.
    if (const Point half = localHalfSize(look);
        angle != 0 && !writer_.inView(toPixels(at + Point{look.width, look.height} * 0.5),
                                      halfSizeOf(toPixels) * ((half.x + half.y) * look.scale * overhangOf(look.image))))
        return;
    const auto shape = shapeOf(look, at, angle, toPixels);
    if (!shape) return;
    const Pixel rgba = quadColor(look.color, alpha, blend);
    if (look.type == Type::Image && isFitted(look.image) && rgba != 0) [[unlikely]]
        images_.paintFitted(look.image, {look.width, look.height}, *shape, rgba, view_.pixelArt, {});
    else
        paintShape(look.type, look.image, *shape, rgba);
}

void ScenePainter::paintShape(Type type, const Image& image, const Transform& shape, Pixel rgba) {
    if (rgba == 0) return;
    if (type == Type::Image)
        images_.paint(image, {}, shape, rgba, view_.pixelArt);
    else if (type == Type::Rect)
        paintBox(shape, rgba);
    else if (writer_.inView(shape))
        writer_.ellipse(shape, 0, rgba);
}

void ScenePainter::paintLabel(const ComponentFields& look, std::string_view text, const TextStyle& style, Point at,
                              double angle, const Transform& toPixels, double alpha, Blend blend) {
    if (!(look.scale > 0)) return;
    const bool plain = angle == 0 && look.scale == 1 && !look.flipX && !look.flipY;
    const Point pivot = plain ? Point{} : textBounds(&fonts_, text, style).center();
    const Transform fromAnchor = aboutCenter(look, at + pivot, angle, toPixels) * Transform::translation(-pivot);
    paintText(text, style, fromAnchor, look.color, alpha, blend);
}

} // namespace limner
