#pragma once

#include <optional>

namespace limner {

/// A signal that asks `limner run` to end.
struct Interrupt {
    int signal = 0;
    bool byKey = false; ///< Ctrl-C, which the terminal has sent to the whole of our process group.
};

/// From now on such a signal is only noted, so that what has been started can be ended in order.
void noteInterrupts();
std::optional<Interrupt> pendingInterrupt();
/// Throws the Interrupt, if there is one.
void heedInterrupt();

} // namespace limner
