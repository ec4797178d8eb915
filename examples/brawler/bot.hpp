#pragma once

#include "fighter.hpp"

namespace brawler {

/// What a bot does in this tick. It knows nothing of the level, and feels its way with rays.
Intent botIntent(World& world, const Group<Fighter>& fighters, const Fighter& self);

} // namespace brawler
