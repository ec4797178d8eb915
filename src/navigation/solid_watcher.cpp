#include "solid_watcher.hpp"

#include "hash.hpp"
#include "solid/component_pieces.hpp"
#include "tiles/tile_store.hpp"
#include "world_state.hpp"

#include <algorithm>

namespace limner {
namespace {

constexpr Aabb everywhere{-Aabb::infinity, -Aabb::infinity, Aabb::infinity, Aabb::infinity};

std::uint64_t hashOfNumbers(std::uint64_t hash, std::initializer_list<double> numbers) {
    for (const double number : numbers) hash = hashWith(hash, __builtin_bit_cast(std::uint64_t, number));
    return hash;
}

SolidWatcher::Tiling tilingOf(const TileStore& store, Point offset) {
    double side = std::min(store.geometry().size().x, store.geometry().size().y);
    while (side > 32) side /= 2;
    return {dot(offset, offset) < 1e24 ? offset : Point{}, side};
}

} // namespace

const std::vector<Obstacle>& SolidWatcher::obstaclesIn(const Aabb& area, CollisionLayers mask) {
    WorldState& state = world_.internals();
    found_.clear();
    pieceGrid_.forTouching(area, [&](std::uint32_t id) {
        if (const auto& [piece, layers] = pieces_[id]; (layers & mask) != 0) found_.push_back({piece});
    });
    if (const StaticScene* statics = state.runningStatics()) {
        statics->forTouching(area, [&](std::uint32_t slot) {
            if (const Component& c = *statics->scene.slots()[slot]; isObstacle(c) && (c.collisionLayers & mask) != 0)
                forPiecesOf(c, c.solid, [&](const ConvexPiece& piece) { found_.push_back({piece}); });
        });
    }
    state.planes.forEach<TileMap>(world_.scene, [&](TileMap& map) {
        map.internals().addWalls(area, map, found_, mask);
        map.internals().addSolidTiles(area, map, found_, mask);
    });
    return found_;
}

bool SolidWatcher::isObstacle(const Component& c) const {
    if (c.solid == Solid::No) return false;
    for (const Component* each = &c; each; each = each->parent()) {
        const auto has = [each](Link::Role role) {
            return Link::find<Link>(*each, role, [](const Link&) { return true; });
        };
        if (each == ignored_[0] || each == ignored_[1] || has(Link::Role::Chaser) || has(Link::Role::Chased))
            return false;
    }
    return true;
}

SolidWatcher::Record SolidWatcher::recordOf(const Component* c) const {
    if (!c || !isObstacle(*c)) return {};
    const Shape shape = shapeOf(*c);
    const Aabb box = aabbOf(shape);
    if (box.empty()) return {};
    const auto [x, y, width, height] = shape.box;
    return {hashOfNumbers(static_cast<int>(c->solid) << 8 | c->collisionLayers,
                          {x, y, width, height, shape.angle, shape.radius.value_or(-1)}),
            box};
}

bool SolidWatcher::replace(std::vector<Record>& known) {
    differing_.clear();
    for (std::size_t i = 0; i < std::max(known.size(), fresh_.size()); ++i) {
        if (i < known.size() && i < fresh_.size() && known[i].hash == fresh_[i].hash) continue;
        if (i < known.size()) differing_.emplace_back(known[i]).sign = -1;
        if (i < fresh_.size()) differing_.push_back(fresh_[i]);
    }
    // A record that has only changed its index is there twice, and its signs cancel.
    std::sort(differing_.begin(), differing_.end(), [](const Record& a, const Record& b) { return a.hash < b.hash; });
    int balance = 0;
    for (std::size_t i = 0; i < differing_.size(); ++i) {
        const Record& record = differing_[i];
        balance += record.sign;
        if (i + 1 < differing_.size() && differing_[i + 1].hash == record.hash) continue;
        if (std::exchange(balance, 0) != 0) listener_(record.box, record.onlyTileCosts);
    }
    known = fresh_;
    fresh_.clear();
    return !differing_.empty();
}

void SolidWatcher::sync() {
    extent_ = mapBounds_ = {};
    syncLayers();
    syncWalls();
    syncComponents();
    syncStatics();
}

void SolidWatcher::syncLayers() {
    tiling_ = {};
    int bestRank = 0; // the first solid layer gives the tiling, or else the first with tiles
    world_.internals().planes.forEach<TileMap>(world_.scene, [&](TileMap& map) {
        TileStore& store = map.internals();
        if (store.edits.version == 0)
            store.edits.version = ++lastVersion_;
        else
            for (const Aabb& area : store.edits.areas) listener_(area, false);
        store.edits.areas.clear();

        Point offset;
        for (double n = 0; const TileStore::Layer& layer : store.layers) {
            ++n;
            if (!layer.shown || layer.area.empty()) continue;
            const bool solid = layer.solid ? layer.solid != Solid::No : layer.hasSolidKinds;
            const Aabb cells = Aabb::of(store.geometry().boxOf(layer.area)) + layer.offset;
            const Point size = store.geometry().size();
            const Aabb box{cells.left + layer.reach.left, cells.top + layer.reach.top,
                           cells.right - size.x + layer.reach.right, cells.bottom - size.y + layer.reach.bottom};
            const double solidity = solid ? 1 + static_cast<int>(layer.solid.value_or(Solid::No)) : 0;
            const double layers = layer.collisionLayers ? *layer.collisionLayers : -1;
            fresh_.push_back({hashOfNumbers(store.edits.version, {n, solidity, layers, layer.offset.x, layer.offset.y}),
                              box, !solid});
            if (!box.empty()) extent_ = extent_ | box;
            if (const int rank = solid ? 2 : 1; rank > bestRank) {
                bestRank = rank;
                tiling_ = tilingOf(store, solid ? layer.offset : Point{});
                offset = tiling_.origin;
            }
        }
        if (const TileLayout& layout = map.layout(); !layout.infinite && layout.rows > 0 && !store.area().empty())
            mapBounds_ = mapBounds_ | (Aabb::of(map.bounds()) + offset);
    });
    replace(layers_);
}

void SolidWatcher::syncWalls() {
    const Planes& planes = world_.internals().planes;
    std::uint64_t hash = 0;
    bool relisted = false;
    planes.forEach<TileMap>(world_.scene, [&](TileMap& map) {
        TileStore& store = map.internals();
        relisted = std::exchange(store.edits.objects, false) || relisted;
        hash = hashWith(hash, store.edits.version);
        for (const MapLayer& layer : store.layers)
            for (const MapObject& object : layer.objects)
                hash = hash * goldenGamma +
                       (layer.shown && object.solid != Solid::No ? 2 + layer.collisionLayers.value_or(1) : 1);
    });
    if (std::exchange(objectsHash_, hash) == hash && !relisted) return;

    found_.clear();
    planes.forEach<TileMap>(world_.scene, [&](TileMap& map) { map.internals().addWalls(everywhere, map, found_); });
    wallExtent_ = {};
    for (const Obstacle& wall : found_) {
        const Aabb& box = wall.piece.box;
        if (box.empty()) continue;
        Record& record =
            fresh_.emplace_back(Record{hashOfNumbers(wall.map->internals().layers[wall.n].collisionLayers.value_or(1),
                                                     {box.left, box.top, box.right, box.bottom}),
                                       box});
        for (const Point corner : wall.piece.corners) record.hash = hashOfNumbers(record.hash, {corner.x, corner.y});
        wallExtent_ = wallExtent_ | box;
    }
    replace(walls_);
}

void SolidWatcher::syncComponents() {
    const Bodies& bodies = world_.internals().bodies;
    bodies.forSolids(world_.scene, everywhere, [this](Component& c) {
        if (const Record record = recordOf(&c); !record.box.empty()) {
            fresh_.push_back(record);
            extent_ = extent_ | record.box;
        }
    });
    if (!replace(components_)) return;

    pieces_.clear();
    pieceGrid_.reset(64, components_.size());
    bodies.forSolids(world_.scene, everywhere, [this](Component& c) {
        if (!isObstacle(c)) return;
        forPiecesOf(c, c.solid, [&](const ConvexPiece& piece) {
            pieceGrid_.set(pieces_.size(), piece.box);
            pieces_.emplace_back(piece, c.collisionLayers);
        });
    });
}

void SolidWatcher::syncStatics() {
    StaticScene* statics = world_.internals().runningStatics();
    if (statics) statics->applyChanges();
    const bool isOther = std::exchange(statics_, statics) != statics;
    const std::size_t count = statics ? statics->scene.slots().size() : 0;
    for (; staticSlots_.size() > (isOther ? 0 : count); staticSlots_.pop_back())
        listener_(staticSlots_.back().box, false);
    if (staticSlots_.empty()) staticExtent_ = {};
    for (std::size_t slot = staticSlots_.size(); slot < count; ++slot) checkStatic(*statics, slot);

    for (const std::size_t slot : ignoredSlots_)
        if (slot < count) checkStatic(*statics, slot);
    ignoredSlots_.clear();
    for (const Component* ignored : ignored_) {
        if (auto* c = const_cast<Component*>(ignored); c && statics && statics->scene.has(*c))
            checkStatic(*statics, ignoredSlots_.emplace_back(statics->scene.slot(*c)));
    }
}

void SolidWatcher::checkStatic(const StaticScene& statics, std::size_t slot) {
    if (&statics != statics_ || slot > staticSlots_.size()) return; // the next sync() will come to it
    if (slot == staticSlots_.size()) staticSlots_.emplace_back();
    const Record record = recordOf(statics.scene.slots()[slot]);
    if (record.hash == staticSlots_[slot].hash) return;
    listener_(std::exchange(staticSlots_[slot], record).box, false);
    listener_(record.box, false);
    staticExtent_ = staticExtent_ | record.box;
}

} // namespace limner
