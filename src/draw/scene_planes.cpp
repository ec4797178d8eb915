// What a ScenePainter draws between the layers of components: maps, the static layer and particles.

#include "scene_painter.hpp"

#include "world_state.hpp"

#include <algorithm>
#include <tuple>

namespace limner {

void ScenePainter::collectPlanes() {
    const WorldState& state = world_->internals();
    planes_.clear();
    planesPainted_ = 0;
    const auto add = [this](int layer, PlaneDraw::Kind kind, const Plane* plane = nullptr, int n = 0) {
        if (!filter_.has(layer, false)) return;
        if (view_.part != View::Part::All && (layer <= 0) != (view_.part == View::Part::Beneath)) return;
        // Most arrive in order, so this search is short.
        const auto before = std::find_if(planes_.rbegin(), planes_.rend(), [&](const PlaneDraw& other) {
            return std::tie(other.layer, other.kind) <= std::tie(layer, kind);
        });
        planes_.insert(before.base(), {layer, kind, plane, n});
    };
    if (level_ == 0 && world_->fake.bgComm) add(world_->fake.layer, PlaneDraw::Kind::Backdrop);
    if (level_ == 0 && !state.statics.empty()) add(world_->fake.layer, PlaneDraw::Kind::Statics);
    state.planes.forEach<Plane>(level_ == 0 ? state.stack.baseNumber() : stepped_->id, [&](const Plane& plane) {
        if (plane.hidden) return;
        const auto* map = dynamic_cast<const TileMap*>(&plane);
        if (!map) return add(plane.layer, PlaneDraw::Kind::Plane, &plane);
        for (int n = 0; n < map->layerCount(); ++n)
            if (const MapLayer& layer = map->internals().layers[n]; layer.shown && !layer.hidden)
                add(plane.layer + layer.layer, PlaneDraw::Kind::MapLayer, &plane, n);
    });
}

void ScenePainter::paintPlanesUpTo(int upToLayer) {
    for (; planesPainted_ < planes_.size() && planes_[planesPainted_].layer <= upToLayer; ++planesPainted_) {
        const PlaneDraw& draw = planes_[planesPainted_];
        enterLayer(draw.layer);
        switch (draw.kind) {
        case PlaneDraw::Kind::Backdrop: paintBackdrop(*world_->fake.bgComm); break;
        case PlaneDraw::Kind::MapLayer: paintMapLayer(static_cast<const TileMap&>(*draw.plane), draw.n); break;
        case PlaneDraw::Kind::Statics: paintStatics(); break;
        case PlaneDraw::Kind::Plane: paintPlane(*draw.plane); break;
        }
    }
}

void ScenePainter::paintMapLayer(const TileMap& map, int n) {
    const TileStore& store = map.internals();
    const TileStore::Layer& layer = store.layers[n];
    const Point fromOrigin =
        worldToPixels_.inverse()({writer_.width() / 2.0, writer_.height() / 2.0}) - map.parallaxOrigin;
    const Point lag{fromOrigin.x * (1 - layer.parallax.x), fromOrigin.y * (1 - layer.parallax.y)};
    const double ms =
        static_cast<double>(std::max<std::uint64_t>(world_->frameNo(), 1) - 1) * world_->deltaTime() * 1000;
    const TilePainter::Brush brush{worldToPixels_ * Transform::translation(lag),
                                   layer.tint,
                                   1.0 * layer.alpha * map.alpha,
                                   ms,
                                   view_.pixelArt,
                                   layer.blend};
    const std::size_t firstQuad = writer_.count();

    if (layer.image) paintMapImage(layer, brush.toPixels, brush.rgba(Color::white()));
    tiles_.paintCells(store, layer, brush);
    tiles_.paintLooseTiles(store, layer, brush);
    for (const MapObject& object : layer.objects) {
        if (object.hidden) continue;
        if (object.shape == MapObject::Shape::Tile) tiles_.paintObject(store, object, brush);
        if (object.shape != MapObject::Shape::Text) continue;
        const Transform toLabel = Transform::translation(object.box().center()) * Transform::rotation(object.angle) *
                                  Transform::translation(object.labelAt - Point{object.width, object.height} * 0.5);
        paintText(object.label.text, object.label, brush.toPixels * toLabel, object.color, brush.alpha * object.alpha,
                  layer.blend);
    }
    applyBlend(firstQuad, layer.blend);
}

void ScenePainter::paintMapImage(const MapLayer& layer, const Transform& toPixels, Pixel rgba) {
    const Point size = images_.size(layer.image);
    constexpr double far = Aabb::infinity;
    const Aabb area{layer.repeatX ? -far : 0, layer.repeatY ? -far : 0, layer.repeatX ? far : size.x,
                    layer.repeatY ? far : size.y};
    images_.repeat(layer.image, toPixels * Transform::translation(layer.offset), area, rgba, view_.pixelArt, {});
}

void ScenePainter::paintStatics() {
    StaticScene* statics = world_->internals().findStatic(world_->fake.scene);
    if (!statics) return;
    if (!stepped_->scene || world_->internals().ticking > 0) statics->applyChanges();
    const auto slots = statics->scene.slots();
    staticOrder_.clear();
    statics->forNearView(viewOf(worldToPixels_, writer_), [&](std::uint32_t slot) {
        const Component& c = *slots[slot];
        if (!c.hidden) staticOrder_.push_back(std::uint64_t{LayerOrder::rankOf(c.layer)} << 32 | slot);
    });
    std::sort(staticOrder_.begin(), staticOrder_.end());
    for (const std::uint64_t key : staticOrder_) {
        const auto slot = static_cast<std::uint32_t>(key);
        paintStatic(*slots[slot], Recording::firstStaticSlot + slot);
    }
}

} // namespace limner
