#pragma once

#include <limner/color.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace limner {

/// Named values, as Tiled attaches them to maps, layers, tiles and objects. A member of a class or of a list is named
/// "outer.inner" or "outer.0", an object is its id, and a file is a path that the game can open.
/// LDtk's fields are read the same way.
/// In JavaScript, `object.properties.locked`: a plain object whose values are strings, numbers and booleans.
struct Properties {
    /// Tiled's int, float and object are a Number, and its bool is a Flag. Every other type is Text.
    enum class Kind : std::uint8_t { Text, Number, Flag };

    /// Every value, written as text.
    std::map<std::string, std::string, std::less<>> values;
    /// The type of each value. A name that is not listed is Text.
    std::map<std::string, Kind, std::less<>> kinds;

    bool has(std::string_view name) const { return values.contains(name); }
    /// Each gives `fallback` if there is no such value. A value of another kind is reported as well.
    std::string text(std::string_view name, std::string_view fallback = {}) const;
    double number(std::string_view name, double fallback = 0) const;
    bool flag(std::string_view name, bool fallback = false) const;
    Color color(std::string_view name, Color fallback = {}) const;
};

} // namespace limner
