#pragma once

#include "interrupts.hpp"

namespace limner {

/// Throws the pending os::Interrupt, if there is one, so that destructors stop the child processes in order.
inline void throwIfInterrupted() {
    if (const auto interrupt = os::pendingInterrupt()) throw os::Interrupt(*interrupt);
}

} // namespace limner
