#pragma once

#include "node.hpp"

#include <limner/color.hpp>
#include <limner/properties.hpp>

#include <optional>

namespace limner {

/// A map, tileset or template in XML or JSON, as the tree that its XML would give. Throws an Error unless it is a
/// `kind`.
Node parseTiled(std::string_view bytes, std::string_view kind);

/// Tiled writes "#aarrggbb" or "#rrggbb", with or without the "#".
std::optional<Color> colorOf(const Node& node, std::string_view attribute);
/// Adds a node's properties to `to`, replacing any of the same name. File paths are resolved against `file`.
void addPropertiesOf(const Node& owner, const std::string& file, Properties& to);

} // namespace limner
