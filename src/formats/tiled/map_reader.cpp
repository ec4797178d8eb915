#include "tiled/map_reader.hpp"

#include "bitmap.hpp"
#include "strings.hpp"
#include "tiled/cell_data.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {
namespace {

constexpr std::size_t maxCells = std::size_t{1} << 27;
constexpr std::size_t maxBytes = std::size_t{1} << 30;
constexpr std::size_t maxLayers = 10'000;

TileLayout layoutOf(const Node& map) {
    const int order = map.choice("renderorder", {"right-down", "left-down", "right-up", "left-up"});
    return {1.0 * map.integer("tilewidth", 1, Image::maxSide),
            1.0 * map.integer("tileheight", 1, Image::maxSide),
            static_cast<Orientation>(map.choice("orientation", {"orthogonal", "isometric", "staggered", "hexagonal"})),
            map.integer("width", 0, TileMap::maxCell),
            map.integer("height", 0, TileMap::maxCell),
            map.flag("infinite"),
            map.choice("staggeraxis", {"y", "x"}) == 1,
            map.choice("staggerindex", {"odd", "even"}) == 1,
            1.0 * map.integer("hexsidelength", 0, Image::maxSide, 0),
            order % 2 == 1,
            order >= 2};
}

void inherit(const Node& node, MapLayer& effects) {
    effects.hidden = effects.hidden || !node.flag("visible", true);
    effects.alpha *= static_cast<float>(std::clamp(node.number("opacity", 1), 0.0, 1.0));
    effects.offset = effects.offset + Point{node.number("offsetx", 0), node.number("offsety", 0)};
    // Before Tiled 0.15, an image layer had x and y instead of an offset.
    if (node.name == "imagelayer" && !node.has("offsetx"))
        effects.offset = effects.offset + Point{node.number("x", 0), node.number("y", 0)};
    effects.parallax = {effects.parallax.x * node.number("parallaxx", 1),
                        effects.parallax.y * node.number("parallaxy", 1)};
    effects.tint = multiplied(effects.tint, colorOf(node, "tintcolor").value_or(Color::white()));
}

} // namespace

std::optional<Solid> solidityOf(const Properties& properties) {
    if (properties.flag("oneWay")) return Solid::OneWay;
    if (!properties.has("solid")) return std::nullopt;
    return properties.flag("solid") ? Solid::Block : Solid::No;
}

TileMap readTiledMap(World& world, const std::string& path, const Files& files) {
    return MapReader(world, path, files).read();
}

TileMap MapReader::read() {
    const Node root = parseTiled(files_.read(path_), "map");
    map_ = TileMap(world_, layoutOf(root));
    map_.background = colorOf(root, "backgroundcolor");
    map_.parallaxOrigin = {root.number("parallaxoriginx", 0), root.number("parallaxoriginy", 0)};
    readProperties(root, path_, map_.properties);
    readTilesets(root);
    readLayers(root, {});
    if (!map_.internals().listWalls())
        throw Error("its solid objects have more than the limit of 1000000 convex pieces");
    return std::move(map_);
}

void MapReader::readLayers(const Node& parent, const Inherited& inherited) {
    auto& layers = map_.internals().layers;
    for (const Node& node : parent.children) {
        if (node.name != "layer" && node.name != "objectgroup" && node.name != "imagelayer" && node.name != "group")
            continue;
        Inherited own = inherited;
        inherit(node, own.effects);
        Properties properties;
        readProperties(node, path_, properties);
        if (const auto solid = solidityOf(properties)) own.effects.solid = solid;
        own.effects.castsShadows = properties.flag("castsShadows", own.effects.castsShadows);
        if (const auto number = parseNumber(properties.text("layer")))
            own.layer = static_cast<int>(std::clamp(*number, -32768.0, 32767.0));
        if (node.name == "group") {
            readLayers(node, own);
            continue;
        }

        if (layers.size() == maxLayers) throw Error("it has more than the limit of 10000 layers");
        // A layer with no "layer" property is drawn above the ones before it, as in Tiled.
        const int beneath = layers.empty() ? 0 : std::max<int>(layers.back().layer, 0);
        TileStore::Layer& layer = layers.emplace_back();
        static_cast<MapLayer&>(layer) = own.effects;
        layer.name = node.string("name", "");
        layer.layer = static_cast<std::int16_t>(own.layer.value_or(beneath));
        layer.properties = std::move(properties);
        if (node.name == "layer") readTiles(node, layer);
        if (node.name == "objectgroup") readObjects(node, layer);
        if (const Node* image = node.child("image"); image && node.name == "imagelayer")
            layer.image = imageOf(*image, path_);
        if (layer.image) files_.imageSize(layer.image); // so that it is read, or reported, now
        layer.repeatX = node.flag("repeatx");
        layer.repeatY = node.flag("repeaty");
    }
}

void MapReader::readTiles(const Node& layer, TileStore::Layer& to) {
    const Node* data = layer.child("data");
    if (!data || (!data->has("encoding") && data->children.empty() && trimmed(data->text).empty())) return;
    const auto readBlock = [&](const Node& sized, const Node& block, int left, int top) {
        const int width = sized.integer("width", 0, TileMap::maxCell - std::max(left, 0));
        const std::size_t count =
            static_cast<std::size_t>(width) * sized.integer("height", 0, TileMap::maxCell - std::max(top, 0));
        cells_ += count;
        if (cells_ > maxCells) layer.fail("takes the map past the limit of 134217728 cells in all its layers");
        int tx = left;
        int ty = top;
        try {
            readCells(*data, block, count, [&](std::span<const TileId> gids) {
                const std::size_t before = to.cells.bytes();
                for (const TileId gid : gids) {
                    if (gid != 0) map_.internals().put(to, tx, ty, checkedId(gid, layer, Cell{tx, ty}));
                    if (++tx == left + width) tx = left, ++ty;
                }
                countMemory(to.cells.bytes() - before);
            });
        } catch (const Error& error) {
            layer.fail(error.what());
        }
    };

    if (!data->child("chunk") && !(map_.layout().infinite && trimmed(data->text).empty() && data->children.empty()))
        return readBlock(layer, *data, layer.integer("x", -TileMap::maxCell, TileMap::maxCell, 0),
                         layer.integer("y", -TileMap::maxCell, TileMap::maxCell, 0));
    for (const Node& chunk : data->children)
        readBlock(chunk, chunk, chunk.integer("x", -TileMap::maxCell, TileMap::maxCell),
                  chunk.integer("y", -TileMap::maxCell, TileMap::maxCell));
}

TileId MapReader::checkedId(TileId gid, const Node& user, const std::optional<Cell>& cell) {
    const TileId id = gid & ~tileFlags;
    if (id == 0) return 0;
    if (id < gidEnd_ && map_.internals().kind(id)) return gid;
    if (!std::exchange(reportedUnknown_, true))
        report("the map " + inQuotes(path_) + ": " + user.description() + " holds tile " + std::to_string(id) +
               (cell ? " at " + std::to_string(cell->tx) + ", " + std::to_string(cell->ty) : "") +
               ", which none of its tilesets has. It and any like it are left out");
    return 0;
}

Image MapReader::imageOf(const Node& image, const std::string& file) const {
    if (image.child("data")) image.fail("is embedded; expected the name of a file");
    if (image.string("source", "").empty()) return {};
    const std::string path = pathBeside(file, image.string("source"));
    const auto clear = colorOf(image, "trans");
    return clear ? Image(path, *clear) : Image(path);
}

void MapReader::readProperties(const Node& owner, const std::string& file, Properties& to) {
    addPropertiesOf(owner, file, to);
    constexpr std::size_t overhead = 100;
    for (const auto& [name, value] : to.values) countMemory(name.size() + value.size() + overhead);
    for (const auto& [name, kind] : to.kinds) countMemory(name.size() + overhead);
}

void MapReader::countMemory(std::size_t bytes) {
    memoryUsed_ += bytes;
    if (memoryUsed_ > maxBytes) throw Error("takes more than the limit of 1 GB of memory");
}

} // namespace limner
