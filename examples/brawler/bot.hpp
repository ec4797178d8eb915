#pragma once

#include "moves.hpp"

namespace brawler {

/// What a bot does in this tick. It knows nothing of the level, and feels its way with rays.
Intent botIntent(World& world, const Component& self, const Component* rival, int seat, bool isJumping);

} // namespace brawler
