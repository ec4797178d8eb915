#pragma once

#include "node.hpp"

#include <limner/tile.hpp>

#include <functional>
#include <span>

namespace limner {

/// Calls `visit` with the ids in `block`, a run at a time. That is a layer's `data`, or one of its chunks. Throws an
/// Error unless there are exactly `count`, and inflates no further than that.
void readCells(const Node& data, const Node& block, std::size_t count,
               const std::function<void(std::span<const TileId>)>& visit);

} // namespace limner
