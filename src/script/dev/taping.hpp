#pragma once

#include "tape.hpp"

namespace limner::script {

/// The page's. It does nothing until it is told to record or to play.
Tape& tape();

} // namespace limner::script
