#pragma once

#include "strings.hpp"

#include <future>
#include <stop_token>
#include <thread>

namespace limner::net {

/// How often a wait checks whether it should stop.
inline constexpr std::chrono::milliseconds stopCheckInterval{50};

inline void throwIfStopped(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Error("the server is stopping");
}

/// Runs a call that cannot be interrupted, such as a DNS lookup or a read from a disk, and gives its result or throws
/// its failure as an Error. A stop abandons the call on its own thread and throws too, so `work` must own all that it
/// uses.
template <class Work>
auto runDetached(const std::stop_token& stop, Work work) {
    // A failure crosses as text, since ThreadSanitizer cannot see how libstdc++ shares an exception between threads.
    struct Outcome {
        decltype(work()) result{};
        std::optional<std::string> failure{};
    };
    std::packaged_task<Outcome()> task([work = std::move(work)]() -> Outcome {
        try {
            return {.result = work()};
        } catch (const std::exception& error) {
            return {.failure = error.what()};
        }
    });
    std::future<Outcome> future = task.get_future();
    std::thread(std::move(task)).detach();
    while (future.wait_for(stopCheckInterval) != std::future_status::ready) throwIfStopped(stop);
    Outcome outcome = future.get();
    if (outcome.failure) throw Error(*outcome.failure);
    return std::move(outcome.result);
}

} // namespace limner::net
