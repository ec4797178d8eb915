#include "strings.hpp"
#include "tiled/map_reader.hpp"
#include "tiles/object_outline.hpp"
#include "world_state.hpp"

#include <limner/trig.hpp>

#include <algorithm>
#include <array>

namespace limner {
namespace {

using ObjectShape = MapObject::Shape;

constexpr std::size_t maxPoints = 10'000;

TileId gidOf(const Node& object) {
    const double gid = object.number("gid", 0);
    if (gid < 0 || gid > 0xffffffff || gid != std::floor(gid)) object.failAttribute("gid", "a tile's id");
    return static_cast<TileId>(gid);
}

/// The child that gives an object its shape, if it has one.
std::pair<ObjectShape, const Node*> shapeElementOf(const Node& object) {
    constexpr std::array<std::pair<ObjectShape, std::string_view>, 6> forms{{{ObjectShape::Ellipse, "ellipse"},
                                                                             {ObjectShape::Capsule, "capsule"},
                                                                             {ObjectShape::Point, "point"},
                                                                             {ObjectShape::Polygon, "polygon"},
                                                                             {ObjectShape::Polyline, "polyline"},
                                                                             {ObjectShape::Text, "text"}}};
    for (const auto& [form, name] : forms)
        if (const Node* child = object.child(name)) return {form, child};
    return {ObjectShape::Rectangle, nullptr};
}

std::vector<Point> pointsOf(const Node& outline) {
    std::vector<Point> points;
    for (std::string_view text = trimmed(outline.string("points")); !text.empty(); text = trimmed(text)) {
        const auto x = parseNumber(takeUntil(text, ","));
        const auto y = parseNumber(takeUntil(text, " "));
        if (!x || !y || std::abs(*x) + std::abs(*y) > 1e10)
            outline.failAttribute("points", "pairs of numbers, such as \"0,0 8,-4\"");
        if (points.size() == maxPoints) outline.fail("has more than the limit of 10000 points");
        points.push_back({*x, *y});
    }
    return points;
}

} // namespace

Transform isometricProjection(Point tileSize, int rows) {
    const double across = tileSize.x / tileSize.y / 2;
    return {{across, 0.5}, {-across, 0.5}, {rows * tileSize.x / 2, 0}};
}

void MapReader::readObjects(const Node& group, MapLayer& to) {
    const TileLayout& layout = map_.layout();
    Transform projection = Transform::translation(to.offset);
    if (layout.orientation == Orientation::Isometric)
        projection = projection * isometricProjection({layout.tileWidth, layout.tileHeight}, layout.rows);
    if (layout.orientation == Orientation::Oblique)
        projection =
            projection * Transform{{1, layout.skew.y / layout.tileWidth}, {layout.skew.x / layout.tileHeight, 1}, {}};

    // Tiled draws objects sorted by y, unless the layer's draw order is "index". Ties keep the file's order.
    const bool topDown = group.choice("draworder", {"topdown", "index"}) == 0;
    std::vector<std::pair<double, const Node*>> order;
    for (const Node& node : group.children)
        if (node.name == "object")
            order.emplace_back(topDown ? projection({node.number("x", 0), node.number("y", 0)}).y : 0, &node);
    std::sort(order.begin(), order.end());

    to.objects.reserve(order.size());
    for (const auto& [height, node] : order) {
        MapObject& object = to.objects.emplace_back(readObject(*node, path_, projection));
        object.solid = solidityOf(object.properties).value_or(to.solid.value_or(map_.kind(object.tile).solid));
        if (object.shape == ObjectShape::Point || object.shape == ObjectShape::Text) object.solid = Solid::No;
    }
}

const MapReader::Template& MapReader::templateOf(const Node& object, const std::string& file) {
    const std::string path = pathBeside(file, object.string("template"));
    if (const auto known = templates_.find(path); known != templates_.end()) return known->second;
    Template made{path, {}, 0};
    readReferenced(path, "template", [&](const Node& root) {
        if (!root.child("object")) root.fail("has no object");
        made.object = *root.child("object");
        if (made.object.has("template"))
            made.object.fail(pathBeside(path, made.object.string("template")) == path
                                 ? "names its own file as its template"
                                 : "names another template, which Tiled does not allow");
        const TileId gid = gidOf(made.object);
        if ((gid & ~tileFlags) == 0) return;

        // The gid refers to the template's own tileset. Translate it to the map's ids, adding that tileset if the map
        // lacks it.
        const Node* reference = root.child("tileset");
        if (!reference) made.object.fail("is a tile, but there is no tileset");
        const std::string source = pathBeside(path, reference->string("source"));
        const auto shared =
            std::find_if(tilesets_.begin(), tilesets_.end(), [&](const Tileset& s) { return s.file == source; });
        const Tileset& set =
            shared != tilesets_.end() ? *shared : addTileset(*reference, path, nextFree_, maxTileId + 2 - nextFree_);
        const TileId own = (gid & ~tileFlags) - reference->integer("firstgid", 1, maxTileId, 1);
        if (own > maxTileId || !map_.internals().kind(set.idOf(own)) || &tilesetOf(set.idOf(own)) != &set)
            made.object.fail("is tile " + std::to_string(gid & ~tileFlags) + ", which its tileset does not have");
        made.tile = set.idOf(own) | (gid & tileFlags);
    });
    return templates_.emplace(path, std::move(made)).first->second;
}

MapObject MapReader::readObject(const Node& node, const std::string& file, const Transform& projection) {
    const Template* base = node.has("template") ? &templateOf(node, file) : nullptr;
    const auto from = [&](std::string_view attribute) -> const Node& {
        return base && !node.has(attribute) ? base->object : node;
    };
    MapObject object;
    object.id = node.integer("id", 0, 2'000'000'000, 0);
    object.name = from("name").string("name", "");
    object.type = from("type").string("type", from("class").string("class", ""));
    object.hidden = !from("visible").flag("visible", true);
    object.alpha = static_cast<float>(std::clamp(from("opacity").number("opacity", 1), 0.0, 1.0));
    object.width = from("width").number("width", 0);
    object.height = from("height").number("height", 0);
    object.angle = trig::radians(from("rotation").number("rotation", 0));
    object.tile = base ? base->tile : 0;
    if (node.has("gid")) object.tile = checkedId(gidOf(node), node);

    const TileKind& kind = map_.kind(object.tile);
    if (object.type.empty()) object.type = kind.type;
    object.properties = properties_.defaultsOf(object.type);
    const auto tilesOwn = withoutClass_.find(object.tile & ~tileFlags);
    overlay(object.properties, tilesOwn == withoutClass_.end() ? kind.properties : tilesOwn->second);
    if (base) properties_.add(base->object, base->file, object.properties);
    readProperties(node, file, object.properties);

    auto [form, detail] = shapeElementOf(node);
    if (!detail && base) std::tie(form, detail) = shapeElementOf(base->object);
    object.shape = object.tile != 0 ? ObjectShape::Tile : form;
    Point corner; // of the box, relative to the point that it rotates about
    if (object.shape == ObjectShape::Tile) placeTile(object, corner);
    if (object.shape == ObjectShape::Text) readText(*detail, object);
    if (object.shape == ObjectShape::Polygon || object.shape == ObjectShape::Polyline)
        object.points = pointsOf(*detail);
    if ((projection.xAxis.y != 0 || projection.yAxis.x != 0) &&
        (object.shape == ObjectShape::Rectangle || object.shape == ObjectShape::Ellipse ||
         object.shape == ObjectShape::Capsule)) {
        // These lie on an isometric or oblique map's ground, and so are slanted on screen.
        for (const Point point : unitOutline(object)) object.points.push_back(boxTransform({}, object.box())(point));
        object.shape = ObjectShape::Polygon;
    }

    const Transform turned = Transform::translation(projection({node.number("x", 0), node.number("y", 0)})) *
                             Transform::rotation(object.angle);
    const Point half = Point{object.width, object.height} * 0.5;
    const Point topLeft = object.angle == 0 ? turned(corner) : turned(corner + half) - half;
    Rect box{topLeft.x, topLeft.y, object.width, object.height};
    if (!object.points.empty()) {
        for (Point& point : object.points) point = turned(projection.direction(point));
        box = Aabb::of(object.points).rect();
        object.angle = 0;
    }
    object.x = box.x;
    object.y = box.y;
    object.width = box.width;
    object.height = box.height;
    budget_.countMemory(sizeof object + object.name.size() + object.type.size() + object.label.text.size() +
                        object.points.size() * sizeof(Point));
    return object;
}

void MapReader::placeTile(MapObject& object, Point& corner) const {
    const TileStore::Kind& kind = *map_.internals().kind(object.tile);
    const Tileset& set = tilesetOf(object.tile);
    if (object.width == 0) object.width = kind.shownSize.x;
    if (object.height == 0) object.height = kind.shownSize.y;
    const Point anchor = set.anchor.value_or(Point{map_.layout().orientation == Orientation::Isometric ? 0.5 : 0, 1});
    corner = {object.width * (set.offset.x / kind.shownSize.x - anchor.x),
              object.height * (set.offset.y / kind.shownSize.y - anchor.y)};
    // A negative size is a flip.
    corner = corner + Point{std::min(object.width, 0.0), std::min(object.height, 0.0)};
    object.tile ^= (object.width < 0 ? tileFlipX : 0) | (object.height < 0 ? tileFlipY : 0);
    object.width = std::abs(object.width);
    object.height = std::abs(object.height);
}

void MapReader::readText(const Node& text, MapObject& object) const {
    Label& label = object.label;
    label.font = Font(text.integer("pixelsize", 1, 10'000, 16), text.string("fontfamily", "sans-serif"));
    label.font.bold = text.flag("bold");
    label.font.italic = text.flag("italic");
    label.baseline = Baseline::Top;
    const int across = text.choice("halign", {"left", "center", "right", "justify"}) % 3;
    label.align = static_cast<Align>(across);
    if (text.text.size() > 100'000) text.fail("has more than the limit of 100000 bytes");
    label.text = text.text;
    label.wrapWidth = text.flag("wrap") ? object.width : 0;
    object.color = colorOf(text, "color").value_or(Color());
    const int down = text.choice("valign", {"top", "center", "bottom"});
    const Rect block = world_.measureText(label.text, label);
    object.labelAt = {object.width * across / 2, (object.height - block.height) * down / 2 - block.y};
}

} // namespace limner
