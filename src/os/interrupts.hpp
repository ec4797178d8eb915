// Ctrl-C, and the other ways in which a user or the system asks a process to end.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

namespace limner::os {

struct Interrupt {
    enum class Kind : std::uint8_t {
        CtrlC,  ///< From the terminal, which also sends it to each child process that shares the terminal.
        Sigint, ///< The same request, sent to this process alone.
        Other,  ///< SIGTERM, a closed terminal or a closed pipe.
    };

    Kind kind = Kind::Other;
    int exitCode = 0; ///< What a shell reports for a process that this interrupt ends.
};

/// From now on an interrupt does not end the process, and pendingInterrupt() returns the first that arrived.
void catchInterrupts();
std::optional<Interrupt> pendingInterrupt();

/// While this object exists, the first SIGINT or SIGTERM only sets a flag. The second ends the process as usual, so a
/// program that is stuck in a loop can still be stopped. A handler that the program has installed itself is kept.
class QuitRequest {
public:
    QuitRequest();
    QuitRequest(const QuitRequest&) = delete;
    QuitRequest& operator=(const QuitRequest&) = delete;
    ~QuitRequest();

    static bool arrived();
};

/// Delays all interrupts until this object is destroyed.
class InterruptGuard {
public:
    InterruptGuard();
    InterruptGuard(const InterruptGuard&) = delete;
    InterruptGuard& operator=(const InterruptGuard&) = delete;
    ~InterruptGuard();

private:
    struct Saved;
    std::unique_ptr<Saved> saved_;
};

} // namespace limner::os
