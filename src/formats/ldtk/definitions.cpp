// A project's tilesets and IntGrid values, as kinds of tile. Their ids depend only on the definitions, so they are the
// same in every level.

#include "image_source.hpp"
#include "ldtk/project_reader.hpp"
#include "strings.hpp"

#include <algorithm>
#include <numeric>

namespace limner::ldtk {
namespace {

/// How many of the map's cells an IntGrid's cell may span, each way.
constexpr int maxCellsInCell = 32;

bool isIntGrid(const Node& layer) {
    return layer.string("__type", "") == "IntGrid";
}

int gridSizeOf(const Node& layer) {
    return layer.integer("gridSize", 1, Image::maxSide);
}

} // namespace

int uidOf(const Node& node, std::string_view attribute) {
    return node.integer(attribute, -2'000'000'000, 2'000'000'000);
}

std::optional<Solid> solidityNamed(std::string_view name) {
    std::string word;
    for (const char c : name)
        if (lowerCase(c) >= 'a' && lowerCase(c) <= 'z') word += lowerCase(c);
    if (word.ends_with('s')) word.pop_back();
    if (word == "wall" || word == "solid" || word == "block" || word == "ground" || word == "collision")
        return Solid::Block;
    if (word == "oneway" || word == "platform" || word == "onewayplatform") return Solid::OneWay;
    if (word == "sloperight") return Solid::SlopeRight;
    if (word == "slopeleft") return Solid::SlopeLeft;
    return std::nullopt;
}

/// A map has one grid. It is the largest that fits every IntGrid, since those are what a game asks about.
int ProjectReader::chooseCellSize() const {
    const std::span<const Node> layers = itemsOf(definitions_, "layers");
    int size = 0;
    for (const Node& layer : layers)
        if (isIntGrid(layer)) size = std::gcd(size, gridSizeOf(layer));
    for (const Node& layer : layers)
        if (size == 0 && layer.string("__type", "") != "Entities") size = gridSizeOf(layer);
    return size > 0 ? size : project_.root().integer("defaultGridSize", 1, Image::maxSide, 16);
}

void ProjectReader::readDefinitions() {
    for (const Node& entity : itemsOf(definitions_, "entities")) entities_[uidOf(entity, "uid")] = &entity;

    // The values come first, so that the top IntGrid's are their own ids.
    for (const Node& layer : itemsOf(definitions_, "layers")) {
        LayerDefinition& definition = layers_[uidOf(layer, "uid")] = {&layer};
        if (!isIntGrid(layer)) continue;
        if (gridSizeOf(layer) > maxCellsInCell * cellSize_)
            layer.fail("has a grid of more than 32 times " + std::to_string(cellSize_) +
                       " pixels, which is the largest size that fits every IntGrid");
        for (const Node& value : itemsOf(layer, "intGridValues"))
            definition.values = std::max(definition.values, value.integer("value", 1, maxTileId));
        definition.beforeFirst = reserveIds(definition.values) - 1;
    }

    for (const Node& node : itemsOf(definitions_, "tilesets")) {
        Tileset& set = tilesets_[uidOf(node, "uid")] = {&node, {}};
        if (node.string("relPath", "").empty()) continue;
        set.image = Image(pathBeside(path_.file, node.string("relPath")));
        set.side = node.integer("tileGridSize", 1, Image::maxSide);
        const int step = set.side + node.integer("spacing", 0, Image::maxSide, 0);
        const int margins = 2 * node.integer("padding", 0, Image::maxSide, 0);
        // Unlike Tiled, LDtk counts a tile that the image's edge cuts.
        const auto along = [&](std::string_view side) {
            return (std::max(node.integer(side, 0, Image::maxSide) - margins, 0) + step - 1) / step;
        };
        set.columns = along("pxWid");
        set.count = set.columns * along("pxHei");
        set.first = reserveIds(set.count);
    }
    for (auto& [uid, definition] : layers_)
        if (definition.values > 0) readIntGridValues(definition);
}

void ProjectReader::readIntGridValues(LayerDefinition& definition) {
    const Node& layer = *definition.node;
    std::map<int, std::string_view> groups;
    for (const Node& group : itemsOf(layer, "intGridValuesGroups"))
        groups[uidOf(group, "uid")] = group.string("name", "");
    const auto groupOf = [&](const Node& value) {
        return value.has("groupUid") ? groups[uidOf(value, "groupUid")] : "";
    };
    const auto solidityOfValue = [&](const Node& value) {
        const auto own = solidityNamed(value.string("name", ""));
        return own ? own : solidityNamed(groupOf(value));
    };
    // A layer's own name counts unless its values say which of them are the walls.
    const std::span<const Node> values = itemsOf(layer, "intGridValues");
    const bool namesWalls =
        std::any_of(values.begin(), values.end(), [&](const Node& v) { return solidityOfValue(v) == Solid::Block; });
    const Solid layersOwn = solidityNamed(layer.string("name", "")).value_or(Solid::No);

    for (const Node& value : values) {
        const int number = value.integer("value", 1, definition.values);
        TileKind kind(colorOf(value, "color").value_or(Color()));
        // Where rules draw the layer, only a cell that the game adds shows its value. An icon suits that better.
        if (const Node* icon = value.child("tile"); icon && layer.has("tilesetDefUid"))
            if (const Image image = imageOf(*icon)) kind = TileKind(image);
        kind.type = value.string("name", "");
        kind.solid = solidityOfValue(value).value_or(namesWalls && !kind.type.empty() ? Solid::No : layersOwn);
        setProperty(kind.properties, "value", std::to_string(number), Properties::Kind::Number);
        if (!groupOf(value).empty()) kind.properties.values["group"] = groupOf(value);
        setKind(definition.beforeFirst + number, std::move(kind));
    }
}

ProjectReader::Tileset* ProjectReader::tilesetOf(const Node& user, std::string_view attribute) {
    if (!user.has(attribute)) return nullptr;
    const auto found = tilesets_.find(uidOf(user, attribute));
    if (found == tilesets_.end()) user.failAttribute(attribute, "the uid of one of the project's tilesets");
    return &found->second;
}

void ProjectReader::addKindsOf(Tileset& set) {
    if (std::exchange(set.hasKinds, true)) return;
    const Node& node = *set.node;
    files_.imageSize(set.image); // so that it is read, or reported, now

    std::map<int, TileKind> described;
    for (const Node& tag : itemsOf(node, "enumTags")) {
        const std::string name(tag.string("enumValueId"));
        for (std::string_view ids = textOf(tag, "tileIds"); !ids.empty();) {
            const double number = parseNumber(takeUntil(ids, ",")).value_or(-1);
            if (number < 0 || number >= set.count) continue; // the image has shrunk
            TileKind& kind = described[static_cast<int>(number)];
            budget_.countMemory(sizeof kind + 3 * name.size());
            if (kind.type.empty()) kind.type = name;
            kind.solid = solidityNamed(name).value_or(kind.solid);
            setProperty(kind.properties, name, "true", Properties::Kind::Flag);
        }
    }
    for (const Node& custom : itemsOf(node, "customData"))
        described[custom.integer("tileId", 0, far)].properties.values["data"] = custom.string("data", "");

    const int step = set.side + node.integer("spacing", 0, Image::maxSide, 0);
    const int padding = node.integer("padding", 0, Image::maxSide, 0);
    const double side = set.side;
    const Point size{node.number("pxWid"), node.number("pxHei")};
    for (int i = 0; i < set.count; ++i) {
        const auto found = described.find(i);
        TileKind kind = found == described.end() ? TileKind() : std::move(found->second);
        const int x = padding + i % set.columns * step;
        const int y = padding + i / set.columns * step;
        kind.look = Type::Image;
        kind.image = set.image.region(x, y, set.side, set.side);
        if (x + side > size.x || y + side > size.y)
            kind.image = partOf(kind.image, ImageSource::Padding{{0, 0, set.side, set.side}});
        kind.size = {side, side};
        kind.offset = {0, side - cellSize_}; // it hangs from its cell's top-left corner
        if (set.side != cellSize_ && (kind.solid == Solid::Block || kind.solid == Solid::OneWay))
            kind.shapes = {{{{0, 0}, {side, 0}, {side, side}, {0, side}}}};
        setKind(set.first + i, std::move(kind));
    }
}

Image ProjectReader::imageOf(const Node& tileRect) {
    const Tileset* set = tilesetOf(tileRect, "tilesetUid");
    if (!set || !set->image) return {};
    const auto number = [&](std::string_view name, int least) { return tileRect.integer(name, least, Image::maxSide); };
    return set->image.region(number("x", 0), number("y", 0), number("w", 1), number("h", 1));
}

TileId ProjectReader::reserveIds(std::int64_t count) {
    if (nextId_ + count > maxTileId) throw Error("it has more than the limit of 1048575 tile ids");
    return std::exchange(nextId_, static_cast<TileId>(nextId_ + count));
}

void ProjectReader::setKind(TileId id, TileKind kind) {
    budget_.countMemory(sizeof(TileStore::Kind) + sizeof(ImageSource));
    budget_.countMemory(kind.properties);
    if (!map_.internals().setKind(id, std::move(kind)))
        throw Error("its tiles' shapes have more than the limit of 1000000 convex pieces");
}

TileId ProjectReader::addKind(TileKind kind) {
    const TileId id = reserveIds(1);
    setKind(id, std::move(kind));
    return id;
}

} // namespace limner::ldtk
