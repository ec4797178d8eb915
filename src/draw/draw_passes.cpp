// What a ScenePainter draws between the layers of components: maps, the static layer and particles.

#include "scene_painter.hpp"

#include "world_state.hpp"

#include <algorithm>
#include <tuple>

namespace limner {

void ScenePainter::collectPasses() {
    const WorldState& state = world_->internals();
    passes_.clear();
    passesPainted_ = 0;
    const auto add = [this](int layer, DrawPass::Kind kind, const Plane* plane = nullptr, int n = 0) {
        if (view_.part != View::Part::All && (layer <= 0) != (view_.part == View::Part::Beneath)) return;
        // Most passes arrive in order, so this search is short.
        const auto before = std::find_if(passes_.rbegin(), passes_.rend(), [&](const DrawPass& other) {
            return std::tie(other.layer, other.kind) <= std::tie(layer, kind);
        });
        passes_.insert(before.base(), {layer, kind, plane, n});
    };
    if (world_->fake.bgComm) add(world_->fake.layer, DrawPass::Kind::Backdrop);
    if (!state.statics.empty()) add(world_->fake.layer, DrawPass::Kind::Statics);
    state.planes.forEach<Plane>(state.stepped ? state.steppedId : world_->scene, [&](const Plane& plane) {
        if (plane.hidden) return;
        const auto* map = dynamic_cast<const TileMap*>(&plane);
        if (!map) return add(plane.layer, DrawPass::Kind::Plane, &plane);
        for (int n = 0; n < map->layerCount(); ++n)
            if (const MapLayer& layer = map->internals().layers[n]; layer.shown && !layer.hidden)
                add(plane.layer + layer.layer, DrawPass::Kind::MapLayer, &plane, n);
    });
}

void ScenePainter::paintPasses(int upToLayer) {
    for (; passesPainted_ < passes_.size() && passes_[passesPainted_].layer <= upToLayer; ++passesPainted_) {
        const DrawPass& pass = passes_[passesPainted_];
        switch (pass.kind) {
        case DrawPass::Kind::Backdrop: paintBackdrop(*world_->fake.bgComm); break;
        case DrawPass::Kind::MapLayer: paintMapLayer(static_cast<const TileMap&>(*pass.plane), pass.n); break;
        case DrawPass::Kind::Statics: paintStatics(); break;
        case DrawPass::Kind::Plane: paintPlane(*pass.plane); break;
        }
    }
}

void ScenePainter::paintMapLayer(const TileMap& map, int n) {
    const TileStore& store = map.internals();
    const TileStore::Layer& layer = store.layers[n];
    const Point fromOrigin = worldToPixels_.inverse()({list_.width / 2.0, list_.height / 2.0}) - map.parallaxOrigin;
    const Point lag{fromOrigin.x * (1 - layer.parallax.x), fromOrigin.y * (1 - layer.parallax.y)};
    const double ms =
        static_cast<double>(std::max<std::uint64_t>(world_->frameNo(), 1) - 1) * world_->deltaTime() * 1000;
    const TilePainter::Brush brush{worldToPixels_ * Transform::translation(lag), layer.tint,
                                   1.0 * layer.alpha * map.alpha, ms, view_.pixelArt};

    if (layer.image) paintMapImage(layer, brush.toPixels, brush.rgba(Color::white()));
    tiles_.paintCells(store, layer, brush);
    for (const MapObject& object : layer.objects) {
        if (object.hidden) continue;
        if (object.shape == MapObject::Shape::Tile) tiles_.paintObject(store, object, brush);
        if (object.shape != MapObject::Shape::Text) continue;
        const Transform toLabel = Transform::translation(object.box().center()) * Transform::rotation(object.angle) *
                                  Transform::translation(object.labelAt - Point{object.width, object.height} * 0.5);
        paintText(object.label.text, object.label, brush.toPixels * toLabel, object.color, brush.alpha, Blend::Normal);
    }
}

void ScenePainter::paintMapImage(const MapLayer& layer, const Transform& toPixels, Pixel rgba) {
    const Point size = images_.size(layer.image);
    const Aabb view = viewOf(toPixels, writer_) + -layer.offset;
    if (!(size.x > 0 && size.y > 0) || view.empty()) return;
    const auto repeats = [](bool repeat, double from, double to, double step) {
        return repeat ? Point{std::floor(from / step), std::floor(to / step) - std::floor(from / step) + 1}
                      : Point{0, 1};
    };
    const auto [left, columns] = repeats(layer.repeatX, view.left, view.right, size.x);
    const auto [top, rows] = repeats(layer.repeatY, view.top, view.bottom, size.y);
    // As with tiles, if there would be too many copies, one enlarged copy stands in for a square of them.
    const double room =
        std::clamp(list_.width * 0.25 * list_.height, 65536.0, 4e6) - static_cast<double>(list_.quads.size()) / 4;
    const double most = std::max(room, 64.0);
    const double stride = std::ceil(std::max(std::sqrt(columns * rows / most), std::max(columns, rows) / most));
    const Point step{layer.repeatX ? stride : 1, layer.repeatY ? stride : 1};
    for (int row = 0; row * step.y < rows; ++row) {
        for (int column = 0; column * step.x < columns; ++column) {
            const Rect box{(left + column * step.x) * size.x + layer.offset.x,
                           (top + row * step.y) * size.y + layer.offset.y, size.x * step.x, size.y * step.y};
            images_.paint(layer.image, {}, boxTransform(toPixels, box), rgba, view_.pixelArt);
        }
    }
}

void ScenePainter::paintStatics() {
    StaticScene* statics = world_->internals().findStatic(world_->fake.scene);
    if (!statics) return;
    if (!world_->internals().stepped || world_->internals().ticking > 0) statics->applyChanges();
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
