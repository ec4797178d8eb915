// What a Painter draws between the layers of components: maps, the static layer and particles.

#include "painter.hpp"

#include "particle_store.hpp"
#include "world_state.hpp"

#include <algorithm>
#include <tuple>

namespace limner {

void Painter::listStrata() {
    const WorldState& state = world_->internals();
    strata_.clear();
    strataPainted_ = 0;
    const auto add = [this](int layer, Stratum::Kind kind, const Plane* plane = nullptr, int n = 0) {
        strata_.push_back({layer, kind, strata_.size(), plane, n});
    };
    if (world_->fake.bgComm) add(world_->fake.layer, Stratum::Kind::Backdrop);
    if (!state.statics.empty()) add(world_->fake.layer, Stratum::Kind::Statics);
    state.planes.forEach<Plane>(state.stepped ? state.steppedId : world_->scene, [&](const Plane& plane) {
        if (plane.hidden) return;
        if (dynamic_cast<const ParticleSystem*>(&plane)) add(plane.layer, Stratum::Kind::Particles, &plane);
        const auto* map = dynamic_cast<const TileMap*>(&plane);
        for (int n = 0; map && n < map->layerCount(); ++n)
            if (const MapLayer& layer = map->internals().layers[n]; layer.shown && !layer.hidden)
                add(plane.layer + layer.layer, Stratum::Kind::MapLayer, &plane, n);
    });
    std::sort(strata_.begin(), strata_.end(), [](const Stratum& a, const Stratum& b) {
        return std::tie(a.layer, a.kind, a.order) < std::tie(b.layer, b.kind, b.order);
    });
}

void Painter::paintStrata(int upToLayer) {
    for (; strataPainted_ < strata_.size() && strata_[strataPainted_].layer <= upToLayer; ++strataPainted_) {
        const Stratum& stratum = strata_[strataPainted_];
        switch (stratum.kind) {
        case Stratum::Kind::Backdrop:
            if (const auto commands = recording_->commandsOf(Recording::backdropPlace))
                for (const Command& command : *commands) play(command, worldToPixels_);
            break;
        case Stratum::Kind::MapLayer: paintMapLayer(static_cast<const TileMap&>(*stratum.plane), stratum.n); break;
        case Stratum::Kind::Statics: paintStatics(); break;
        case Stratum::Kind::Particles: paintParticles(static_cast<const ParticleSystem&>(*stratum.plane)); break;
        }
    }
}

void Painter::paintMapLayer(const TileMap& map, int n) {
    const TileStore& store = map.internals();
    const TileStore::Layer& layer = store.layers[n];
    const Point fromOrigin = worldToPixels_.inverse()({list_.width / 2.0, list_.height / 2.0}) - map.parallaxOrigin;
    const Point lag{fromOrigin.x * (1 - layer.parallax.x), fromOrigin.y * (1 - layer.parallax.y)};
    const double ms =
        static_cast<double>(std::max<std::uint64_t>(world_->frameNo(), 1) - 1) * world_->deltaTime() * 1000;
    const TilePainter::Brush brush{worldToPixels_ * Transform::translation(lag), layer.tint,
                                   1.0 * layer.alpha * map.alpha, ms, view_.pixelArt};

    if (layer.image) paintMapImage(layer, brush.toPixels, brush.ink(Color::white()));
    tiles_.paintCells(store, layer, brush);
    for (const MapObject& object : layer.objects) {
        if (object.hidden) continue;
        if (object.shape == MapObject::Shape::Tile) tiles_.paintObject(store, object, brush);
        if (object.shape != MapObject::Shape::Text) continue;
        const Transform toLabel = Transform::translation(object.box().center()) * Transform::rotation(object.angle) *
                                  Transform::translation(object.labelAt - Point{object.width, object.height} * 0.5);
        text_.paint(object.label.text, object.label, brush.toPixels * toLabel, object.color, brush.alpha,
                    Blend::Normal);
    }
}

void Painter::paintMapImage(const MapLayer& layer, const Transform& toPixels, Pixel ink) {
    const Point size = images_.size(layer.image);
    const Extent view = viewOf(toPixels, writer_) + -layer.offset;
    if (!(size.x > 0 && size.y > 0) || view.empty()) return;
    const auto repeats = [](bool repeat, double from, double to, double step) {
        return repeat ? Point{std::floor(from / step), std::floor(to / step) - std::floor(from / step) + 1}
                      : Point{0, 1};
    };
    const auto [left, columns] = repeats(layer.repeatX, view.left, view.right, size.x);
    const auto [top, rows] = repeats(layer.repeatY, view.top, view.bottom, size.y);
    // As with tiles, one copy stands for a square of them where the frame would have too many.
    const double room =
        std::clamp(list_.width * 0.25 * list_.height, 65536.0, 4e6) - static_cast<double>(list_.quads.size()) / 4;
    const double most = std::max(room, 64.0);
    const double stride = std::ceil(std::max(std::sqrt(columns * rows / most), std::max(columns, rows) / most));
    const Point step{layer.repeatX ? stride : 1, layer.repeatY ? stride : 1};
    for (int row = 0; row * step.y < rows; ++row) {
        for (int column = 0; column * step.x < columns; ++column) {
            const Rect box{(left + column * step.x) * size.x + layer.offset.x,
                           (top + row * step.y) * size.y + layer.offset.y, size.x * step.x, size.y * step.y};
            images_.paint(layer.image, {}, placed(toPixels, box), ink, view_.pixelArt);
        }
    }
}

void Painter::paintStatics() {
    StaticScene* statics = world_->internals().findStatic(world_->fake.scene);
    if (!statics) return;
    if (!world_->internals().stepped) statics->catchUp();
    const auto places = statics->scene.places();
    staticOrder_.clear();
    statics->forTouching(viewOf(worldToPixels_, writer_), [&](std::uint32_t place) {
        const Component& c = *places[place];
        if (!c.hidden) staticOrder_.push_back(static_cast<std::uint64_t>(c.layer + 32768) << 32 | place);
    });
    std::sort(staticOrder_.begin(), staticOrder_.end());
    for (const std::uint64_t key : staticOrder_) {
        const auto place = static_cast<std::uint32_t>(key);
        paintStill(*places[place], Recording::firstStaticPlace + place);
    }
}

void Painter::paintParticles(const ParticleSystem& system) {
    system.internals().forEach([&](const ParticleStore::Look& look, const ParticleStore::Motion& motion) {
        const double behind = std::min(behind_, motion.age);
        const double age = motion.age - behind;
        const double scale = (look.scale - look.scaleFade * age) / 2;
        Point half{look.width * scale, look.height * scale};
        if (look.type == Type::Circle) half.x = half.y = std::max(half.x, half.y);
        const Point center = look.origin + motion.offset - motion.speed * behind + Point{look.width, look.height} * 0.5;
        Transform shape{worldToPixels_.xAxis, worldToPixels_.yAxis, worldToPixels_(center)};
        if (!(half.x > 0 && half.y > 0) || !writer_.inView(shape.origin, reachOf(shape) * (half.x + half.y))) return;

        if (look.spin != 0 && look.type != Type::Circle) shape = shape * Transform::rotation(look.spin * age);
        shape.xAxis = shape.xAxis * half.x;
        shape.yAxis = shape.yAxis * half.y;
        const double alpha = std::min(look.alpha - look.alphaFade * age, 1.0) * system.alpha;
        paintShape(look.type, look.image, shape, inkOf(look.color, alpha, look.blend));
    });
}

} // namespace limner
