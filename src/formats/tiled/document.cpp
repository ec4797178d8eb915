#include "tiled/document.hpp"

#include "color_names.hpp"
#include "strings.hpp"

#include <algorithm>
#include <array>

namespace limner {
namespace {

Node named(std::string name) {
    Node node;
    node.name = std::move(name);
    return node;
}

/// Takes an attribute's value out of a node.
std::optional<std::string> take(Node& node, std::string_view attribute) {
    if (!node.has(attribute)) return std::nullopt;
    auto found = std::find_if(node.attributes.begin(), node.attributes.end(),
                              [&](const auto& a) { return a.name == attribute; });
    std::string value = std::move(found->value);
    node.attributes.erase(found);
    return value;
}

void transfer(Node& from, std::string_view attribute, Node& to, const char* as) {
    if (auto value = take(from, attribute)) to.attributes.push_back({as, std::move(*value)});
}

/// The XML element that an item of a JSON list stands for.
std::string_view itemName(std::string_view list, const Node& item) {
    if (list == "layers") {
        constexpr std::array elements{"layer", "objectgroup", "imagelayer", "group"};
        return elements[item.choice("type", {"tilelayer", "objectgroup", "imagelayer", "group"})];
    }
    return list == "animation" ? "frame" : list.substr(0, list.size() - 1);
}

/// Converts a JSON object into the tree that the same data has in XML.
void reshape(Node& node) {
    std::vector<Node> json = std::exchange(node.children, {});
    Node data = named("data");
    bool hasData = false;
    for (Node& member : json) {
        const std::string key = member.name;
        if (key == "properties") {
            node.children.push_back(propertiesFrom(member));
        } else if (key == "tileproperties") { // before Tiled 1.2
            for (Node& properties : member.children) {
                Node& tile = node.children.emplace_back(named("tile"));
                tile.attributes = {{"id", properties.name}};
                tile.children.push_back(propertiesFrom(properties));
            }
        } else if (key == "data") {
            data.text = std::move(member.text);
            hasData = true;
        } else if (key == "polygon" || key == "polyline") {
            std::string points;
            for (const Node& point : member.children)
                points.append(point.string("x")).append(",").append(point.string("y")) += ' ';
            node.children.emplace_back(named(key)).attributes = {{"points", points}};
        } else if (key == "text") {
            member.text = take(member, "text").value_or("");
            node.children.push_back(std::move(member));
        } else if (constexpr std::array lists{"layers", "tilesets", "tiles", "objects", "chunks", "animation"};
                   std::find(lists.begin(), lists.end(), key) != lists.end()) {
            hasData = hasData || key == "chunks";
            Node& parent = key == "chunks" ? data : key == "animation" ? node.children.emplace_back(named(key)) : node;
            for (Node& item : member.children) {
                if (!member.isList) item.attributes.push_back({"id", item.name});
                item.name = std::string(itemName(key, item));
                if (key == "layers") take(item, "type");
                reshape(item);
                parent.children.push_back(std::move(item));
            }
        } else if (!member.isList) {
            reshape(member);
            node.children.push_back(std::move(member));
        }
    }

    if (auto encoded = take(node, "data")) {
        data.text = std::move(*encoded);
        hasData = true;
    }
    if (node.name == "chunk") {
        node.text = std::move(data.text);
    } else if (hasData) {
        data.attributes = {{"encoding", take(node, "encoding").value_or("csv")}};
        transfer(node, "compression", data, "compression");
        node.children.push_back(std::move(data));
    }
    if (node.has("image")) {
        Node image = named("image");
        transfer(node, "image", image, "source");
        transfer(node, "imagewidth", image, "width");
        transfer(node, "imageheight", image, "height");
        transfer(node, "transparentcolor", image, "trans");
        node.children.push_back(std::move(image));
    }
    for (const char* shape : {"ellipse", "point", "capsule"})
        if (node.name == "object" && node.flag(shape)) node.children.push_back(named(shape));
}

} // namespace

Node propertiesFrom(Node& json) {
    Node all = named("properties");
    const auto add = [&](Node property) { all.children.push_back(std::move(property)); };
    for (auto& [name, value, kind] : json.attributes) {
        Node property = named("property");
        property.attributes = {{"name", name}, {"value", std::move(value), kind}};
        add(std::move(property));
    }
    for (std::size_t index = 0; Node & item : json.children) {
        Node property = named("property");
        if (json.isList) {
            property.attributes = std::move(item.attributes);
            if (!property.has("name")) property.attributes.push_back({"name", std::to_string(index++)});
            if (!item.children.empty()) property.children.push_back(propertiesFrom(item.children.front()));
        } else {
            property.attributes = {{"name", item.name}};
            property.children.push_back(propertiesFrom(item));
        }
        add(std::move(property));
    }
    return all;
}

Node parseTiled(std::string_view bytes, std::string_view kind) {
    if (trimmed(bytes).empty()) throw Error("it is empty");
    const std::size_t first = bytes.find_first_of("<{");
    if (first == std::string_view::npos) throw Error("it is neither XML nor JSON");
    Node root = bytes[first] == '<' ? parseXml(bytes) : parseJson(bytes);
    if (bytes[first] == '{') {
        root.name = take(root, "type").value_or(std::string(kind));
        reshape(root);
    }
    if (root.name != kind) throw Error("it holds " + inQuotes(root.name) + "; expected a Tiled " + std::string(kind));
    return root;
}

std::optional<Color> colorOf(const Node& node, std::string_view attribute) {
    std::string_view digits = trimmed(node.string(attribute, ""));
    if (digits.empty()) return std::nullopt;
    if (digits.starts_with('#')) digits.remove_prefix(1);
    const std::size_t alpha = digits.size() == 8 ? 2 : 0;
    const auto color = hexColor(std::string(digits.substr(alpha)).append(digits.substr(0, alpha)));
    if (!color) node.failAttribute(attribute, "#rrggbb or #aarrggbb");
    return color;
}

} // namespace limner
