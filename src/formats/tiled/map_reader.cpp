#include "tiled/map_reader.hpp"

#include "bitmap.hpp"
#include "strings.hpp"
#include "tiled/cell_data.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {
namespace {

TileLayout layoutOf(const Node& map) {
    const int order = map.choice("renderorder", {"right-down", "left-down", "right-up", "left-up"});
    TileLayout layout{1.0 * map.integer("tilewidth", 1, Image::maxSide),
                      1.0 * map.integer("tileheight", 1, Image::maxSide),
                      static_cast<Orientation>(
                          map.choice("orientation", {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"})),
                      map.integer("width", 0, TileMap::maxCell),
                      map.integer("height", 0, TileMap::maxCell),
                      map.flag("infinite"),
                      map.choice("staggeraxis", {"y", "x"}) == 1,
                      map.choice("staggerindex", {"odd", "even"}) == 1,
                      1.0 * map.integer("hexsidelength", 0, Image::maxSide, 0),
                      order % 2 == 1,
                      order >= 2,
                      {map.number("skewx", 0), map.number("skewy", 0)}};
    if (layout.orientation != Orientation::Oblique) layout.skew = {};
    if (!hasUsableSkew(layout))
        map.fail("has a skew of more than 4 tiles, or one that leaves its cells under a quarter of their area");
    return layout;
}

Blend blendOf(const Node& layer, const std::string& file) {
    const std::string_view mode = layer.string("mode", "normal");
    if (mode == "add") return Blend::Add;
    if (mode == "multiply") return Blend::Multiply;
    if (mode == "screen") return Blend::Screen;
    if (mode != "normal")
        report("the map " + inQuotes(file) + ": " + layer.description() + " has the blend mode " + inQuotes(mode) +
               "; expected normal, add, multiply or screen. Using normal");
    return Blend::Normal;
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

TileMap readTiledMap(World& world, const std::string& path, std::string bytes, std::string project,
                     const Files& files) {
    const Node root = parseTiled(std::exchange(bytes, {}), "map");
    return MapReader(world, path, files).read(root, std::move(project));
}

void MapReader::readProject(const Node& map, std::string file) {
    if (const Node* list = map.child("properties"); list && file.empty())
        for (const Node& property : list->children)
            if (property.string("type", "") == "file" && property.string("value", "").ends_with(tiledProjectExtension))
                file = pathBeside(path_, property.string("value"));
    try {
        if (!file.empty()) properties_.useProject(parseJson(files_.read(file)), file);
    } catch (const Error& error) {
        throw Error("its project " + inQuotes(file) + ": " + error.what());
    }
}

TileMap MapReader::read(const Node& root, std::string project) {
    readProject(root, std::move(project));
    map_ = TileMap(world_, layoutOf(root));
    map_.background = colorOf(root, "backgroundcolor");
    map_.parallaxOrigin = {root.number("parallaxoriginx", 0), root.number("parallaxoriginy", 0)};
    map_.properties = propertiesOf(root);
    readTilesets(root);
    readLayers(root, {});
    listSolidObjects(map_);
    return std::move(map_);
}

void MapReader::readLayers(const Node& parent, const Inherited& inherited) {
    auto& layers = map_.internals().layers;
    for (const Node& node : parent.children) {
        if (node.name != "layer" && node.name != "objectgroup" && node.name != "imagelayer" && node.name != "group")
            continue;
        Inherited own = inherited;
        inherit(node, own.effects);
        Properties properties = propertiesOf(node);
        if (const auto solid = solidityOf(properties)) own.effects.solid = solid;
        own.effects.castsShadows = properties.flag("castsShadows", own.effects.castsShadows);
        if (const auto number = parseNumber(properties.text("layer")))
            own.layer = static_cast<int>(std::clamp(*number, -32768.0, 32767.0));
        if (node.name == "group") {
            readLayers(node, own);
            continue;
        }

        // A layer with no "layer" property is drawn above the ones before it, as in Tiled.
        const int beneath = layers.empty() ? 0 : std::max<int>(layers.back().layer, 0);
        TileStore::Layer& layer = addLayer(map_);
        static_cast<MapLayer&>(layer) = own.effects;
        layer.name = node.string("name", "");
        layer.layer = static_cast<std::int16_t>(own.layer.value_or(beneath));
        layer.blend = blendOf(node, path_);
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
        const std::uint64_t count =
            static_cast<std::uint64_t>(width) * sized.integer("height", 0, TileMap::maxCell - std::max(top, 0));
        int tx = left;
        int ty = top;
        try {
            budget_.countCells(count);
            readCells(*data, block, static_cast<std::size_t>(count), [&](std::span<const TileId> gids) {
                const std::size_t before = to.cells.bytes();
                for (const TileId gid : gids) {
                    if (gid != 0) map_.internals().put(to, tx, ty, checkedId(gid, layer, Cell{tx, ty}));
                    if (++tx == left + width) tx = left, ++ty;
                }
                budget_.countMemory(to.cells.bytes() - before);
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
    properties_.add(owner, file, to);
    budget_.countMemory(to);
}

Properties MapReader::propertiesOf(const Node& owner) {
    Properties all = properties_.defaultsOf(owner.string("class", ""));
    readProperties(owner, path_, all);
    return all;
}

} // namespace limner
