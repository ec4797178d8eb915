#include "map_patch.hpp"

#include "image_source.hpp"
#include "tiles/tile_store.hpp"

#include <algorithm>
#include <tuple>

namespace limner {

// These are outside the unnamed namespace, or a vector's own == would not find them.
static bool operator==(TileFrame a, TileFrame b) {
    return a.id == b.id && a.ms == b.ms;
}

static bool operator==(const TileShape& a, const TileShape& b) {
    return a.points == b.points && a.closed == b.closed && a.oneWay == b.oneWay;
}

namespace {

auto gridOf(const TileLayout& grid) {
    return std::tie(grid.tileWidth, grid.tileHeight, grid.orientation, grid.columns, grid.rows, grid.infinite,
                    grid.staggerColumns, grid.staggerEven, grid.hexSide, grid.rightToLeft, grid.bottomToTop, grid.skew);
}

auto fieldsOf(const MapObject& o) {
    return std::tie(o.id, o.name, o.type, o.iid, o.alpha, o.shape, o.x, o.y, o.width, o.height, o.angle, o.points,
                    o.tile, o.labelAt, o.color, o.hidden, o.solid, o.properties.values, o.properties.kinds);
}

/// The fields that a map's file can set.
auto fieldsOf(const Label& label) {
    const Font& font = label.font;
    return std::tuple(std::string_view(label.text), label.align, label.wrapWidth, font.families(), font.size, font.bold,
                      font.italic);
}

bool sameObject(const MapObject& a, const MapObject& b) {
    return fieldsOf(a) == fieldsOf(b) && fieldsOf(a.label) == fieldsOf(b.label);
}

bool sameStructure(const TileStore::Layer& a, const TileStore::Layer& b) {
    return a.name == b.name && a.skin.has_value() == b.skin.has_value() &&
           std::equal(a.objects.begin(), a.objects.end(), b.objects.begin(), b.objects.end(), sameObject);
}

/// Compares regions, since each load creates its own Image handles.
bool sameAppearance(const TileKind& a, const TileKind& b) {
    if (a.look != b.look || a.color != b.color || !a.image != !b.image) return false;
    constexpr PixelRect any{0, 0, Image::maxSide, Image::maxSide};
    return !a.image || (&a.image.source()->root() == &b.image.source()->root() &&
                        a.image.source()->regionIn(any).texels == b.image.source()->regionIn(any).texels);
}

template <class Whole, class Owner, class... Values>
void patchFields(Whole& live, const Whole& before, const Whole& after, Values Owner::*... fields) {
    ((before.*fields == after.*fields ? void() : void(live.*fields = after.*fields)), ...);
}

void patchKinds(TileStore& live, const TileStore& before, const TileStore& after) {
    for (TileId id = 1; id < after.kindsEnd(); ++id) {
        if (!after.kind(id)) continue;
        const TileKind& fresh = *after.kind(id);
        TileKind kind = fresh;
        if (const TileKind *own = live.kind(id), *old = before.kind(id); own && old) {
            if (!sameAppearance(*own, *old)) continue;
            kind = *own;
            std::tie(kind.look, kind.image, kind.color) = std::tie(fresh.look, fresh.image, fresh.color);
            patchFields(kind, *old, fresh, &TileKind::size, &TileKind::offset, &TileKind::frames, &TileKind::solid,
                        &TileKind::shapes, &TileKind::type);
            patchFields(kind.properties, old->properties, fresh.properties, &Properties::values, &Properties::kinds);
        }
        live.setKind(id, std::move(kind));
    }
}

/// Calls `put(tx, ty, id)` for each cell that differs.
void forChangedCells(const TileGrid& before, const TileGrid& after, const CellRange& area, const auto& put) {
    before.forEach(area, [&](int tx, int ty, TileId /*id*/) {
        if (after.get(tx, ty) == 0) put(tx, ty, 0);
    });
    after.forEach(area, [&](int tx, int ty, TileId id) {
        if (before.get(tx, ty) != id) put(tx, ty, id);
    });
}

void patchLayer(TileStore& store, TileStore::Layer& live, const TileStore::Layer& before,
                const TileStore::Layer& after) {
    patchFields(live, before, after, &MapLayer::shown, &MapLayer::hidden, &MapLayer::alpha, &MapLayer::tint,
                &MapLayer::blend, &MapLayer::offset, &MapLayer::parallax, &MapLayer::layer, &MapLayer::solid,
                &MapLayer::castsShadows, &MapLayer::image, &MapLayer::repeatX, &MapLayer::repeatY);
    patchFields(live.properties, before.properties, after.properties, &Properties::values, &Properties::kinds);
    const CellRange area = before.area | after.area;
    forChangedCells(before.cells, after.cells, area, [&](int tx, int ty, TileId id) { store.put(live, tx, ty, id); });
    if (before.skin && after.skin)
        forChangedCells(*before.skin, *after.skin, area,
                        [&](int tx, int ty, TileId id) { store.putSkin(live, tx, ty, id); });
    if (!before.loose || !after.loose || before.loose->all() != after.loose->all()) live.loose = after.loose;
}

} // namespace

bool patchMap(TileMap& map, const TileMap& before, const TileMap& after) {
    TileStore& live = map.internals();
    const auto& oldLayers = before.internals().layers;
    const auto& newLayers = after.internals().layers;
    if (!map.error.empty() || gridOf(before.layout()) != gridOf(after.layout()) ||
        !std::equal(oldLayers.begin(), oldLayers.end(), newLayers.begin(), newLayers.end(), sameStructure))
        return false;

    patchFields(map, before, after, &TileMap::background, &TileMap::parallaxOrigin);
    patchFields(map.properties, before.properties, after.properties, &Properties::values, &Properties::kinds);
    map.levels = after.levels;
    live.cover(after.internals().area());
    patchKinds(live, before.internals(), after.internals());
    for (std::size_t n = 0; n < newLayers.size(); ++n) patchLayer(live, live.layers[n], oldLayers[n], newLayers[n]);
    map.refreshObjects();
    return true;
}

} // namespace limner
