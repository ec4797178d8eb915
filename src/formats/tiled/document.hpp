#pragma once

#include "node.hpp"

#include <limner/color.hpp>

#include <optional>

namespace limner {

/// A map, tileset or template in XML or JSON, as the tree that its XML would give. Throws an Error unless it is a
/// `kind`.
Node parseTiled(std::string_view bytes, std::string_view kind);

/// Tiled writes "#aarrggbb" or "#rrggbb", with or without the "#".
std::optional<Color> colorOf(const Node& node, std::string_view attribute);
/// Converts a JSON list of properties, or an object of bare values such as a class's members, to the XML form.
Node propertiesFrom(Node& json);

} // namespace limner
