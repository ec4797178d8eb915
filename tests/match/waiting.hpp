#pragma once

#include "log.hpp"

#include <chrono>
#include <thread>

namespace limner::net {

template <class Condition>
bool comesTrue(Condition condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

/// A log that a test can read while other threads write to it.
struct KeptLog {
    std::string logged() {
        const std::scoped_lock lock(mutex);
        return lines;
    }
    /// Waits for that text.
    bool logs(std::string_view text) {
        return comesTrue([&] { return logged().find(text) != std::string::npos; });
    }

    std::mutex mutex;
    std::string lines;
    Log log{[this](const std::string& line) {
        const std::scoped_lock lock(mutex);
        lines += line;
    }};
};

} // namespace limner::net
