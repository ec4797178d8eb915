// A level's layers: IntGrid values, and tiles that were placed by hand or by rules.

#include "ldtk/project_reader.hpp"
#include "strings.hpp"

#include <algorithm>
#include <cmath>

namespace limner::ldtk {
namespace {

/// The cells of a layer that tiles have been drawn over. A later tile can go in a cell only where none has, since
/// cells are drawn in the grid's order, and beneath the loose tiles.
class Coverage {
public:
    /// Covers a range, and returns whether all of it was bare.
    bool claim(const CellRange& range) {
        constexpr int maxSpan = 32;
        isFull_ = isFull_ || range.right - range.left > maxSpan || range.bottom - range.top > maxSpan;
        if (isFull_) return false;
        bool wasBare = true;
        cells_.forEach(range, [&](int, int, TileId) { wasBare = false; });
        for (int ty = range.top; ty <= range.bottom; ++ty)
            for (int tx = range.left; tx <= range.right; ++tx) cells_.set(tx, ty, 1);
        return wasBare;
    }
    std::size_t bytes() const { return cells_.bytes(); }

private:
    TileGrid cells_;
    bool isFull_ = false; // after a tile too large to be worth marking
};

bool isWithinLimit(const CellRange& range) {
    return std::max({-range.left, -range.top, range.right, range.bottom}) <= TileMap::maxCell;
}

} // namespace

void ProjectReader::readLayer(const Document& document, const Node& node, const Rect& level) {
    const auto found = layers_.find(uidOf(node, "layerDefUid"));
    if (found == layers_.end()) node.failAttribute("layerDefUid", "the uid of one of the project's layers");
    LayerDefinition& definition = found->second;
    const Point offset{1.0 * node.integer("__pxTotalOffsetX", -far, far, 0),
                       1.0 * node.integer("__pxTotalOffsetY", -far, far, 0)};
    const bool isIntGrid = node.string("__type") == "IntGrid";
    Tileset* set = tilesetOf(node, "__tilesetDefUid");
    if (!definition.layer) { // the levels of a world share their layers
        TileStore::Layer& layer = *(definition.layer = &addLayer(map_));
        layer.name = node.string("name");
        layer.hidden = !node.flag("visible", true);
        layer.alpha = static_cast<float>(std::clamp(node.number("__opacity", 1), 0.0, 1.0));
        layer.offset = offset;
        layer.parallax = {1 - definition.node->number("parallaxFactorX", 0),
                          1 - definition.node->number("parallaxFactorY", 0)};
        if (isIntGrid && set && set->image) layer.skin.emplace();
    }

    const Instance instance{node, definition, *definition.layer, node.integer("__gridSize", 1, Image::maxSide),
                            Point{level.x, level.y} + offset - definition.layer->offset};
    if (isIntGrid) readIntGrid(instance);
    for (const std::string_view key : {"autoLayerTiles", "gridTiles"}) {
        const std::span<const PlacedTile> tiles = document.tiles(node, key);
        if (tiles.empty()) continue;
        if (set && set->image && isIntGrid == instance.layer.skin.has_value())
            readTiles(instance, *set, tiles);
        else
            reportOnce(node, "has tiles, but no image among the project's files. They are left out");
    }
    for (const Node& entity : itemsOf(node, "entityInstances"))
        instance.layer.objects.push_back(readEntity(entity, instance));
}

void ProjectReader::readIntGrid(const Instance& instance) {
    const Node& node = instance.node;
    if (!node.child("intGridCsv")) node.fail("has no \"intGridCsv\". Save the project with LDtk 1.0 or later");
    if (instance.definition.node->string("__type", "") != "IntGrid" ||
        instance.gridSize != instance.definition.node->number("gridSize"))
        node.fail("does not match its definition. Save the project in LDtk again");
    const int span = instance.gridSize / cellSize_;
    const int columns = node.integer("__cWid", 0, TileMap::maxCell);
    const int rows = node.integer("__cHei", 0, TileMap::maxCell);
    const Cell first = map_.cellAt(instance.origin + Point{cellSize_ / 2.0, cellSize_ / 2.0});
    if (!isWithinLimit({first.tx, first.ty, first.tx + columns * span - 1, first.ty + rows * span - 1}))
        node.fail("lies beyond the limit of 1000000 cells each way");
    if (map_.internals().geometry().corner(first.tx, first.ty) != instance.origin)
        reportOnce(node, "lies off the world's grid in one of its levels. Its values go to the nearest cells");

    std::string_view values = textOf(node, "intGridCsv");
    const std::int64_t count = values.empty() ? 0 : std::count(values.begin(), values.end(), ',') + 1;
    if (count != std::int64_t{columns} * rows)
        node.fail("has " + std::to_string(count) + " values; expected " + std::to_string(columns) + "x" +
                  std::to_string(rows));
    budget_.countCells(count * span * span);
    TileStore& store = map_.internals();
    for (int i = 0; i < count; ++i) {
        const std::string_view text = takeUntil(values, ",");
        if (text == "0") continue;
        const double value = parseNumber(text).value_or(0);
        const TileId id = value >= 1 && value <= instance.definition.values
                              ? instance.definition.beforeFirst + static_cast<TileId>(value)
                              : 0;
        if (!store.kind(id)) {
            reportOnce(node, "holds the value " + inQuotes(text) +
                                 ", which it does not define. It and any like it are left out");
            continue;
        }
        const std::size_t before = instance.layer.cells.bytes();
        for (int y = 0; y < span; ++y)
            for (int x = 0; x < span; ++x)
                store.put(instance.layer, first.tx + i % columns * span + x, first.ty + i / columns * span + y, id);
        budget_.countMemory(instance.layer.cells.bytes() - before);
    }
}

void ProjectReader::readTiles(const Instance& instance, Tileset& set, std::span<const PlacedTile> tiles) {
    addKindsOf(set);
    TileStore& store = map_.internals();
    TileStore::Layer& layer = instance.layer;
    const Point pivot{instance.definition.node->number("tilePivotX", 0),
                      instance.definition.node->number("tilePivotY", 0)};
    const Point origin = instance.origin + pivot * (instance.gridSize - set.side);
    Coverage coverage;
    for (const PlacedTile& tile : tiles) {
        if ((tile.tile & ~tileFlags) >= static_cast<TileId>(set.count)) {
            reportOnce(instance.node, "holds a tile that its tileset does not have. It and any like it are left out");
            continue;
        }
        const TileId id = set.first + tile.tile;
        const Rect box{origin.x + tile.x, origin.y + tile.y, 1.0 * set.side, 1.0 * set.side};
        const Cell first = map_.cellAt({box.x, box.y});
        const Cell last = map_.cellAt({box.right() - 0.5, box.bottom() - 0.5});
        const CellRange range{first.tx, first.ty, last.tx, last.ty};
        if (!isWithinLimit(range)) instance.node.fail("has a tile beyond the limit of 1000000 cells each way");

        const std::size_t before = coverage.bytes();
        const bool isBare = coverage.claim(range);
        budget_.countMemory(2 * (coverage.bytes() - before)); // the layer's own cells take no more
        if (!isBare || tile.alpha < 1 || store.geometry().corner(first.tx, first.ty) != Point{box.x, box.y})
            addLooseTile(layer, {id, tile.alpha, box});
        else if (layer.skin)
            store.putSkin(layer, first.tx, first.ty, id);
        else
            store.put(layer, first.tx, first.ty, id);
    }
}

} // namespace limner::ldtk
