#pragma once

#include <limner/color.hpp>

namespace limner {

/// One of CSS's named colours, or "transparent", in any case.
std::optional<Color> namedColor(std::string_view name);

/// From the 3, 4, 6 or 8 digits after a "#".
std::optional<Color> hexColor(std::string_view digits);

} // namespace limner
