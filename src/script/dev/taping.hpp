#pragma once

#include "replay_controller.hpp"

namespace limner::script {

/// The page's. It does nothing until it is told to record or to play.
ReplayController& tape();

} // namespace limner::script
