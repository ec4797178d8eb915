#include <limner/tile_map.hpp>

#include "strings.hpp"
#include "tiles/tile_store.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <tuple>

namespace limner {
namespace {

TileLayout validated(TileLayout layout) {
    for (double* side : {&layout.tileWidth, &layout.tileHeight}) {
        if (*side >= 0.001 && *side <= 1e6) continue;
        report("a map's tiles have a side of " + numberText(*side) + "; expected 0.001 to 1000000. Using 32");
        *side = 32;
    }
    if (std::isnan(layout.hexSide) || layout.hexSide > 1e6) {
        report("a map's hexSide is " + numberText(layout.hexSide) + "; expected 0 to 1000000. Using 0");
        layout.hexSide = 0;
    }
    if (!hasUsableSkew(layout)) {
        report("a map's skew is " + numberText(layout.skew.x) + ", " + numberText(layout.skew.y) +
               "; expected at most 4 tiles each way, and cells of at least a quarter of a tile's area. Using 0");
        layout.skew = {};
    }
    layout.columns = std::clamp(layout.columns, 0, TileMap::maxCell);
    layout.rows = std::clamp(layout.rows, 0, TileMap::maxCell);
    return layout;
}

auto layerOf(auto& store, int n) -> decltype(&store.layers[n]) {
    if (n >= 0 && n < std::ssize(store.layers)) return &store.layers[n];
    report("a map has no layer " + std::to_string(n) + ": it has " + std::to_string(store.layers.size()) +
           ", numbered from 0");
    return nullptr;
}

void applyAppearance(Component& c, const TileKind& kind, TileId flags) {
    c.type = kind.look;
    c.image = kind.image;
    c.color = kind.color;
    c.flipX = (flags & tileFlipX) != 0;
    c.flipY = (flags & tileFlipY) != 0;
}

Tile tileOf(const TileStore& store, int n, int tx, int ty, TileId id) {
    const Point corner = store.geometry().corner(tx, ty) + store.layers[n].offset;
    const Point size = store.geometry().size();
    Tile tile(size.x, size.y, Color(), corner.x, corner.y);
    tile.tx = tx;
    tile.ty = ty;
    tile.tid = id & ~tileFlags;
    tile.n = n;
    applyAppearance(tile, *store.kind(id), id);
    return tile;
}

/// Calls `visit(n, tx, ty, id)` for each tile shown with that id whose cell a shape touches, or for all of them.
template <class Visit>
void forTiles(const TileStore& store, const std::optional<Shape>& shape, TileId wanted, Visit visit) {
    for (int n = 0; n < std::ssize(store.layers); ++n) {
        const TileStore::Layer& layer = store.layers[n];
        if (!layer.shown) continue;
        const CellGeometry& geometry = store.geometry();
        const CellRange range =
            shape ? geometry.cellsWithCornersIn(TileStore::cornerArea(layer, aabbOf(*shape))) : store.area();
        layer.cells.forEach(range, [&](int tx, int ty, TileId id) {
            if (wanted != 0 && (id & ~tileFlags) != (wanted & ~tileFlags)) return;
            if (!shape || store.touchesCell(*shape, geometry.corner(tx, ty) + layer.offset)) visit(n, tx, ty, id);
        });
    }
}

std::vector<Tile> listTiles(const TileStore& store, const std::optional<Shape>& shape, TileId wanted) {
    std::vector<std::tuple<int, int, int, TileId>> found;
    forTiles(store, shape, wanted, [&](int n, int tx, int ty, TileId id) { found.emplace_back(n, ty, tx, id); });
    std::sort(found.begin(), found.end());
    std::vector<Tile> tiles;
    tiles.reserve(found.size());
    for (const auto& [n, ty, tx, id] : found) tiles.push_back(tileOf(store, n, tx, ty, id));
    return tiles;
}

/// The number of the uppermost layer shown that has a tile there, or -1.
int uppermost(const TileStore& store, int tx, int ty) {
    int n = static_cast<int>(store.layers.size()) - 1;
    while (n >= 0 && !(store.layers[n].shown && store.layers[n].cells.get(tx, ty) != 0)) --n;
    return n;
}

/// Puts a tile in a cell, in place of all that was drawn there.
void replaceTile(TileStore& store, TileStore::Layer& layer, int tx, int ty, TileId id) {
    if ((layer.skin || layer.loose) && layer.cells.get(tx, ty) != id) {
        if (layer.skin) store.putSkin(layer, tx, ty, id);
        if (layer.loose) layer.loose->eraseIn(store.geometry().boxOf({tx, ty, tx, ty}));
    }
    store.put(layer, tx, ty, id);
}

} // namespace

TileKind::TileKind(Image picture, Solid solidity) : look(Type::Image), image(std::move(picture)), solid(solidity) {}

TileKind::TileKind(const Component& like)
    : look(like.type), image(like.image), color(like.color.withAlpha(like.color.a / 255.0 * like.alpha)),
      solid(like.solid), collisionLayers(like.collisionLayers) {}

TileMap::TileMap() = default;
TileMap::TileMap(TileMap&& other) noexcept = default;
TileMap& TileMap::operator=(TileMap&& other) noexcept = default;
TileMap::~TileMap() = default;

TileMap::TileMap(World& world, const TileLayout& layout, const std::vector<TileKind>& kinds, const Rows& rows)
    : Plane(world) {
    TileLayout whole = layout;
    if (whole.rows == 0) whole.rows = static_cast<int>(std::min<std::size_t>(rows.size(), maxCell));
    store_ = std::make_unique<TileStore>(validated(whole));
    for (TileId id = 1; const TileKind& kind : kinds) setKind(id++, kind);
    if (!rows.empty()) addMap(rows);
}

const TileStore& TileMap::internals() const {
    static const TileStore none({});
    return store_ ? *store_ : none;
}

TileStore& TileMap::internals() {
    if (!store_) store_ = std::make_unique<TileStore>(TileLayout());
    return *store_;
}

int TileMap::addMap(const Rows& rows) {
    const int n = layerCount();
    internals().layers.emplace_back().shown = n == 0;
    for (int ty = 0; ty < std::min<std::ptrdiff_t>(std::ssize(rows), maxCell); ++ty) {
        const int length = static_cast<int>(std::min<std::size_t>(rows[ty].size(), maxCell));
        for (int tx = 0; tx < length; ++tx) add(rows[ty][tx], tx, ty, n);
        if (length > 0) store_->cover({0, ty, length - 1, ty});
    }
    return n;
}

void TileMap::show(std::span<const int> stack) {
    if (!std::all_of(stack.begin(), stack.end(), [this](int n) { return layerOf(internals(), n); })) return;
    for (MapLayer& each : internals().layers) each.shown = false;
    for (const int n : stack) store_->layers[n].shown = true;
}

int TileMap::layerCount() const {
    return static_cast<int>(internals().layers.size());
}

int TileMap::layerNamed(std::string_view name) const {
    for (int n = 0; n < layerCount(); ++n)
        if (store_->layers[n].name == name) return n;
    report("a map has no layer named " + inQuotes(name));
    return -1;
}

MapLayer& TileMap::operator[](int n) {
    MapLayer* found = n == -1 ? nullptr : layerOf(internals(), n); // layerNamed() has reported -1
    return found ? *found : internals().spare;
}

void TileMap::add(TileId id, int tx, int ty, int n) {
    if (n == 0 && layerCount() == 0) internals().layers.emplace_back();
    TileStore::Layer* to = layerOf(internals(), n);
    if (std::max(tx, ty) > maxCell || std::min(tx, ty) < -maxCell)
        report("a tile was not put at " + std::to_string(tx) + ", " + std::to_string(ty) +
               "; expected a cell from -1000000 to 1000000 each way");
    else if ((id & ~tileFlags) != 0 && !store_->kind(id))
        report("a tile was not added: its map has no kind with the id " + std::to_string(id & ~tileFlags));
    else if (to)
        replaceTile(*store_, *to, tx, ty, id);
}

TileId TileMap::idAt(int tx, int ty, std::optional<int> n) const {
    const int top = n ? *n : uppermost(internals(), tx, ty);
    const TileStore::Layer* from = n || top >= 0 ? layerOf(internals(), top) : nullptr;
    return from ? from->cells.get(tx, ty) & ~tileFlags : 0;
}

std::optional<Tile> TileMap::rTile(int tx, int ty) const {
    const int n = uppermost(internals(), tx, ty);
    if (n < 0) return std::nullopt;
    return tileOf(*store_, n, tx, ty, store_->layers[n].cells.get(tx, ty));
}

std::vector<Tile> TileMap::tiles(TileId id) const {
    return listTiles(internals(), {}, id);
}

std::vector<Tile> TileMap::tilesAt(const Component& object, TileId id) const {
    return object.destroyed() ? std::vector<Tile>() : listTiles(internals(), shapeOf(object), id);
}

bool TileMap::crashWith(const Component& object, TileId id) const {
    bool any = false;
    if (!object.destroyed()) forTiles(internals(), shapeOf(object), id, [&](int, int, int, TileId) { any = true; });
    return any;
}

const TileKind& TileMap::kind(TileId id) const {
    static const TileKind none;
    const TileKind* found = internals().kind(id);
    return found ? *found : none;
}

TileId TileMap::kindNamed(std::string_view type) const {
    for (TileId id = 1; id < internals().kindsEnd(); ++id)
        if (store_->kind(id) && store_->kind(id)->type == type) return id;
    report("a map has no kind of tile named " + inQuotes(type));
    return 0;
}

void TileMap::setKind(TileId id, TileKind kind) {
    if (id < 1 || id > maxTileId)
        report("a kind of tile was given the id " + std::to_string(id) + "; expected 1 to 1048575");
    else if (!internals().setKind(id, std::move(kind)))
        report("the shapes of a map's tiles have more than 1000000 convex pieces; the rest are not solid");
}

void TileMap::setSolid(TileId id, Solid solid) {
    if (!internals().kind(id))
        return report("setSolid() did nothing: its map has no kind with the id " + std::to_string(id));
    TileKind changed = kind(id);
    changed.solid = solid;
    setKind(id & ~tileFlags, std::move(changed));
}

MapObject* TileMap::object(std::string_view name) {
    return internals().objectIndex.find(internals(), name);
}

MapObject* TileMap::object(int id) {
    return internals().objectIndex.find(internals(), id);
}

std::vector<MapObject*> TileMap::objects(std::string_view type) {
    std::vector<MapObject*> found;
    for (MapLayer& each : internals().layers)
        for (MapObject& object : each.objects)
            if (type.empty() || object.type == type) found.push_back(&object);
    return found;
}

Sprite TileMap::take(MapObject& object) const {
    const TileKind& look = kind(object.tile);
    std::vector<SpriteSheet::Frame> frames;
    frames.reserve(look.frames.size());
    for (const TileFrame& frame : look.frames) frames.push_back({kind(frame.id).image, frame.ms});
    Sprite c({std::move(frames), {object.width, object.height}}, object.x, object.y);
    applyAppearance(c, look, object.tile);
    c.hidden = object.hidden || object.tile == 0;
    if (object.shape == MapObject::Shape::Ellipse) c.type = Type::Circle;
    if (look.frames.empty())
        c.stop();
    else
        c.reset();
    c.angle = object.angle;
    c.alpha = object.alpha;
    c.solid = std::exchange(object.solid, Solid::No);
    object.hidden = true;
    return c;
}

void TileMap::refreshObjects() {
    internals().objectIndex.clear();
    internals().edits.objects = true;
    if (!internals().listWalls())
        report("a map's solid objects have more than 1000000 convex pieces; the rest are not solid");
}

const TileLayout& TileMap::layout() const {
    return internals().geometry().layout();
}

Rect TileMap::bounds() const {
    return internals().geometry().boxOf(internals().area());
}

Cell TileMap::cellAt(Point point) const {
    return internals().geometry().cellAt(point);
}

Rect TileMap::cellBox(int tx, int ty) const {
    const auto kept = [](int index) { return std::clamp(index, -4 * maxCell, 4 * maxCell); };
    return internals().geometry().boxOf({kept(tx), kept(ty), kept(tx), kept(ty)});
}

} // namespace limner
