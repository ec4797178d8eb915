#pragma once

#include <limner/geometry.hpp>

#include <string>

namespace limner {

/// An image's bounds, which are empty while it is still loading. Throws an Error that gives the cause.
PixelRect measureImage(const std::string& path);

} // namespace limner
