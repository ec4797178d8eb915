#pragma once

#include "save_store.hpp"

namespace limner::script {

/// The save that a value of Limner.id names. `isOwn` says that the game cannot have made it from the default.
SaveId saveIdOf(const std::string& id, bool isOwn);

} // namespace limner::script
