#pragma once

#include <limner/color.hpp>

namespace limner {

/// One of CSS's named colours, or "transparent", in any case.
std::optional<Color> namedColor(std::string_view name);

} // namespace limner
