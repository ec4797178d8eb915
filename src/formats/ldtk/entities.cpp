// Entities as a map's objects, and fields as properties.

#include "image_source.hpp"
#include "ldtk/project_reader.hpp"
#include "strings.hpp"

#include <algorithm>
#include <cmath>

namespace limner::ldtk {
namespace {

int texelsOf(double length, int least) {
    return static_cast<int>(std::clamp<double>(std::round(length), least, Image::maxSide));
}

/// Wraps an image of `own` texels so that, stretched over an entity's box, it looks as its "tileRenderMode" has it.
Image fitted(const Image& image, Point own, Point box, Point pivot, const Node& definition) {
    const std::string_view mode = definition.string("tileRenderMode", "Stretch");
    if (mode == "Repeat") return image.tiled();
    if (mode == "NineSlice") {
        std::array<double, 4> borders{}; // clockwise from the top
        readNumbers(definition, "nineSliceBorders", borders);
        return image.nineSlice(texelsOf(borders[3], 0), texelsOf(borders[0], 0), texelsOf(borders[1], 0),
                               texelsOf(borders[2], 0));
    }
    if (mode == "Stretch") return image;

    // The others keep the image's shape, and so show a window onto it that has the box's.
    const auto [least, most] = std::minmax({box.x / own.x, box.y / own.y});
    const double scale = mode == "FitInside" ? least : mode == "Cover" ? most : 1;
    PixelRect window{0, 0, texelsOf(box.x / scale, 1), texelsOf(box.y / scale, 1)};
    window.x = texelsOf((own.x - window.width) * pivot.x, -Image::maxSide);
    window.y = texelsOf((own.y - window.height) * pivot.y, -Image::maxSide);
    if (mode == "FullSizeUncropped") return partOf(image, ImageSource::HitBox::of(window, own));
    if (window.width == own.x && window.height == own.y) return image;
    return partOf(image, ImageSource::Padding{{-window.x, -window.y, window.width, window.height}});
}

} // namespace

MapObject ProjectReader::readEntity(const Node& entity, const Instance& instance) {
    const auto found = entities_.find(uidOf(entity, "defUid"));
    if (found == entities_.end()) entity.failAttribute("defUid", "the uid of one of the project's entities");
    const Node& definition = *found->second;
    const Point origin = instance.origin + instance.layer.offset;
    const Point pivot = pointOf(entity, "__pivot");
    const Point at = origin + pointOf(entity, "px");

    MapObject object;
    object.id = ++lastObjectId_;
    object.name = object.type = entity.string("name");
    object.iid = entity.string("iid", "");
    object.width = entity.integer("width", 1, far);
    object.height = entity.integer("height", 1, far);
    object.x = at.x - pivot.x * object.width;
    object.y = at.y - pivot.y * object.height;
    if (const Node* tileRect = entity.child("__tile")) object.tile = tileOf(entity, *tileRect, definition, pivot);
    if (object.tile != 0) {
        object.shape = MapObject::Shape::Tile;
        object.alpha = static_cast<float>(std::clamp(definition.number("tileOpacity", 1), 0.0, 1.0));
    } else {
        if (definition.string("renderMode", "") == "Ellipse") object.shape = MapObject::Shape::Ellipse;
        object.color = colorOf(entity, "__smartColor").value_or(object.color);
    }

    object.properties = readFields(entity, origin, instance.gridSize);
    for (std::string_view tags = textOf(entity, "__tags"); !tags.empty();) {
        const std::string_view tag = takeUntil(tags, ",");
        setProperty(object.properties, "tags." + std::string(tag), "true", Properties::Kind::Flag);
        object.solid = solidityNamed(tag).value_or(object.solid);
        budget_.countMemory(200 + tag.size());
    }
    object.solid = solidityOf(object.properties).value_or(object.solid);
    budget_.countMemory(sizeof object + 2 * object.name.size() + object.iid.size());
    return object;
}

TileId ProjectReader::tileOf(const Node& entity, const Node& tileRect, const Node& definition, Point pivot) {
    const Image image = imageOf(tileRect);
    if (!image) return 0;
    const std::array key{uidOf(entity, "defUid"),       uidOf(entity, "width"), uidOf(entity, "height"),
                         uidOf(tileRect, "tilesetUid"), uidOf(tileRect, "x"),   uidOf(tileRect, "y"),
                         uidOf(tileRect, "w"),          uidOf(tileRect, "h")};
    TileId& id = entityTiles_[key];
    if (id != 0) return id;
    files_.imageSize(tilesetOf(tileRect, "tilesetUid")->image); // so that it is read, or reported, now
    const Point own{tileRect.number("w"), tileRect.number("h")};
    TileKind kind(fitted(image, own, {entity.number("width"), entity.number("height")}, pivot, definition));
    kind.size = own;
    return id = addKind(std::move(kind));
}

Properties ProjectReader::readFields(const Node& owner, Point origin, int gridSize) {
    Properties fields;
    for (const Node& field : itemsOf(owner, "fieldInstances")) {
        const std::string name(field.string("name"));
        if (name.size() > 1000) field.fail("has a name of more than 1000 bytes");
        std::string_view type = field.string("__type");
        if (!type.starts_with("Array<")) {
            addFieldValue(field, name, type, origin, gridSize, fields);
            continue;
        }
        type = type.substr(6, type.size() - 7);
        const std::span<const Node> items = itemsOf(field, "__value");
        setProperty(fields, name + ".length", std::to_string(items.size()), Properties::Kind::Number);
        for (std::size_t i = 0; i < items.size(); ++i)
            addFieldValue(items[i], name + "." + std::to_string(i), type, origin, gridSize, fields);
    }
    return fields;
}

void ProjectReader::addFieldValue(const Node& holder, const std::string& name, std::string_view type, Point origin,
                                  int gridSize, Properties& to) {
    const auto add = [&](std::string_view member, std::string value, Properties::Kind kind) {
        constexpr std::size_t overhead = 200;
        budget_.countMemory(2 * name.size() + value.size() + overhead);
        setProperty(to, name + std::string(member), std::move(value), kind);
    };
    const auto addNumber = [&](std::string_view member, double value) {
        add(member, numberText(value), Properties::Kind::Number);
    };
    for (const auto& [key, value, kind] : holder.attributes)
        if (key == "__value") return add("", type == "FilePath" ? pathBeside(path_.file, value) : value, kind);

    // A null has none of these attributes, and is left out.
    const Node& value = holder.child("__value") ? *holder.child("__value") : holder;
    if (value.has("cx")) {
        addNumber(".cx", value.number("cx"));
        addNumber(".cy", value.number("cy"));
        addNumber(".x", origin.x + (value.number("cx") + 0.5) * gridSize);
        addNumber(".y", origin.y + (value.number("cy") + 0.5) * gridSize);
    } else if (value.has("entityIid")) {
        add("", std::string(value.string("entityIid")), Properties::Kind::Text);
        if (const auto level = levelNames_.find(value.string("levelIid", "")); level != levelNames_.end())
            add(".level", std::string(level->second), Properties::Kind::Text);
    } else if (const Tileset* set = tilesetOf(value, "tilesetUid")) {
        if (set->image) add(".image", set->image.source()->path, Properties::Kind::Text);
        addNumber(".x", value.number("x"));
        addNumber(".y", value.number("y"));
        addNumber(".width", value.number("w"));
        addNumber(".height", value.number("h"));
    }
}

} // namespace limner::ldtk
