#include "image_source.hpp"
#include "tiled/map_reader.hpp"
#include "tiles/object_outline.hpp"

#include <algorithm>

namespace limner {
namespace {

SheetGrid gridOf(const Node& tileset) {
    return {tileset.integer("tilewidth", 1, Image::maxSide), tileset.integer("tileheight", 1, Image::maxSide),
            tileset.integer("margin", 0, Image::maxSide, 0), tileset.integer("spacing", 0, Image::maxSide, 0)};
}

Point sizeOf(const Node& node, const Image& image, const Files& files) {
    const Point stated{1.0 * node.integer("width", 0, Image::maxSide, 0),
                       1.0 * node.integer("height", 0, Image::maxSide, 0)};
    return image ? files.imageSize(image).value_or(stated) : stated;
}

std::optional<Point> anchorOf(const Node& tileset) {
    const int place = tileset.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center",
                                                         "right", "bottomleft", "bottom", "bottomright"}) -
                      1;
    const auto [down, across] = std::div(place, 3);
    return place < 0 ? std::nullopt : std::optional(Point{across / 2.0, down / 2.0});
}

TileShape shapeOf(const MapObject& object) {
    TileShape shape{object.points, object.shape != MapObject::Shape::Polyline, object.solid == Solid::OneWay};
    if (!shape.points.empty()) return shape;
    for (const Point point : unitOutline(object)) shape.points.push_back(TileStore::shapeOf(object)(point));
    return shape;
}

} // namespace

void MapReader::readTilesets(const Node& map) {
    std::vector<std::pair<TileId, const Node*>> listed;
    for (const Node& node : map.children)
        if (node.name == "tileset") listed.emplace_back(node.integer("firstgid", 1, maxTileId), &node);
    std::sort(listed.begin(), listed.end());
    // Read the last tileset first, since the others' overflow ids start where it ends.
    for (TileId next = maxTileId + 1; !listed.empty(); listed.pop_back()) {
        const auto [first, node] = listed.back();
        const std::size_t runs = tilesetsById_.size();
        addTileset(*node, path_, first, next - first);
        if (tilesetsById_.size() == runs) continue; // it is empty, and takes no ids
        if (next > maxTileId) gidEnd_ = nextFree_;
        next = first;
    }
}

const MapReader::Tileset& MapReader::addTileset(const Node& reference, const std::string& file, TileId first,
                                                TileId capacity) {
    Tileset& set = tilesets_.emplace_back();
    set.first = first;
    set.capacity = capacity;
    set.overflowStart = nextFree_ = std::max(nextFree_, first);
    if (first + capacity > maxTileId) set.overflowStart = maxTileId + 1;
    if (!reference.has("source")) {
        readTileset(reference, file, set);
        return set;
    }
    set.file = pathBeside(file, reference.string("source"));
    readReferenced(set.file, "tileset", [&](const Node& root) {
        if (root.has("source")) root.fail("names a tileset instead of holding one");
        readTileset(root, set.file, set);
    });
    return set;
}

void MapReader::readTileset(const Node& node, const std::string& file, Tileset& set) {
    set.anchor = anchorOf(node);
    if (const Node* offset = node.child("tileoffset")) set.offset = {offset->number("x", 0), offset->number("y", 0)};
    if (const Node* grid = node.child("grid"); grid && grid->string("orientation", "") == "isometric")
        set.isometricGrid = {1.0 * grid->integer("width", 1, Image::maxSide),
                             1.0 * grid->integer("height", 1, Image::maxSide)};

    std::multimap<TileId, const Node*> described;
    for (const Node& tile : node.children)
        if (tile.name == "tile") described.emplace(tile.integer("id", 0, maxTileId), &tile);
    const auto add = [&](TileId localId, Image image, Point size) {
        TileKind kind(std::move(image));
        kind.size = size;
        kind.offset = set.offset;
        for (auto [tile, end] = described.equal_range(localId); tile != end; ++tile)
            readTile(*tile->second, file, set, kind);
        if (const Properties& defaults = properties_.defaultsOf(kind.type); !defaults.values.empty()) {
            const Properties& own = withoutClass_[set.idOf(localId)] = std::exchange(kind.properties, defaults);
            overlay(kind.properties, own);
            budget_.countMemory(kind.properties);
        }
        kind.solid = solidityOf(kind.properties).value_or(kind.shapes.empty() ? Solid::No : Solid::Block);
        setKind(set.idOf(localId), std::move(kind), node, set);
    };

    const Node* whole = node.child("image");
    if (const Image image = whole ? imageOf(*whole, file) : Image()) {
        const SheetGrid grid = gridOf(node);
        const Point size = sizeOf(*whole, image, files_);
        // As Tiled does, this goes by the image as it is now, not by the columns and the count that were saved.
        const int count = framesAlong(static_cast<int>(size.x), grid.frameWidth, grid) *
                          framesAlong(static_cast<int>(size.y), grid.frameHeight, grid);
        if (count > static_cast<int>(maxTileId)) node.fail("has more than the limit of 1048575 tiles");
        for (int localId = 0; localId < count; ++localId)
            add(localId, partOf(image, ImageSource::GridFrame{grid, localId}),
                {1.0 * grid.frameWidth, 1.0 * grid.frameHeight});
        return;
    }

    for (const auto& [localId, tile] : described) {
        if (described.lower_bound(localId)->second != tile) continue;
        const Node* source = tile->child("image");
        const Image image = source ? imageOf(*source, file) : Image();
        const int width = tile->integer("width", 0, Image::maxSide, 0);
        const int height = tile->integer("height", 0, Image::maxSide, 0);
        if (width > 0 && height > 0)
            add(localId,
                image.region(tile->integer("x", 0, Image::maxSide, 0), tile->integer("y", 0, Image::maxSide, 0), width,
                             height),
                {1.0 * width, 1.0 * height});
        else
            add(localId, image, source ? sizeOf(*source, image, files_) : Point{});
    }
}

void MapReader::readTile(const Node& tile, const std::string& file, const Tileset& set, TileKind& kind) {
    kind.type = std::string(tile.string("type", tile.string("class", kind.type)));
    readProperties(tile, file, kind.properties);
    if (const Node* animation = tile.child("animation"))
        for (const Node& frame : animation->children)
            kind.frames.push_back(
                {set.idOf(frame.integer("tileid", 0, maxTileId)), 1.0 * frame.integer("duration", 0, 1'000'000'000)});

    if (const Node* group = tile.child("objectgroup")) {
        // On an isometric grid the shapes are drawn over one cell of it, which the tile stands on.
        Transform projection;
        if (const auto grid = set.isometricGrid)
            projection =
                Transform::translation(Point{0, kind.size.y - grid->y} - set.offset) * isometricProjection(*grid, 1);
        for (const Node& node : group->children) {
            if (node.name != "object" || node.has("template") || node.has("gid")) continue;
            MapObject object = readObject(node, file, projection);
            object.solid = solidityOf(object.properties).value_or(Solid::Block);
            const bool hasSize = !object.points.empty() || object.width > 0 || object.height > 0;
            if (object.solid == Solid::No || !hasSize) continue;
            budget_.countMemory(kind.shapes.emplace_back(shapeOf(object)).points.size() * sizeof(Point));
        }
    }
}

void MapReader::setKind(TileId id, TileKind kind, const Node& tileset, const Tileset& set) {
    if (id > maxTileId) tileset.fail("takes the map past the limit of 1048575 tile ids");
    if (set.capacity == 0) tileset.fail("has the same firstgid as another");
    // Since Tiled 1.9 a tileset may ask for its tiles to be drawn at the size of the map's cells.
    if (tileset.string("tilerendersize", "") == "grid" && kind.size.x > 0 && kind.size.y > 0) {
        const Point cell = map_.internals().geometry().size();
        Point scale{cell.x / kind.size.x, cell.y / kind.size.y};
        if (tileset.string("fillmode", "") == "preserve-aspect-fit") scale.x = scale.y = std::min(scale.x, scale.y);
        const Transform resize = Transform::scaling(scale.x, scale.y);
        kind.size = resize(kind.size);
        kind.offset = resize(kind.offset) + Point{cell.x - kind.size.x, kind.size.y - cell.y} * 0.5;
        for (TileShape& shape : kind.shapes)
            for (Point& point : shape.points) point = resize(point);
    }
    if (!map_.internals().setKind(id, std::move(kind)))
        tileset.fail("takes the tiles' shapes past the limit of 1000000 convex pieces");
    budget_.countMemory(sizeof(TileStore::Kind) + sizeof(ImageSource));
    tilesetsById_.emplace(id < set.first + set.capacity ? set.first : set.overflowStart, &set);
    nextFree_ = std::max(nextFree_, id + 1);
}

const MapReader::Tileset& MapReader::tilesetOf(TileId id) const {
    return *std::prev(tilesetsById_.upper_bound(id & ~tileFlags))->second;
}

} // namespace limner
