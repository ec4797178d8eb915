#pragma once

#include <sys/resource.h>

#include <csignal>

namespace limner {

/// Runs `action` as if the disk were full once a file has that many bytes, and gives its result.
auto withFilesOfAtMost(rlim_t bytes, auto action) {
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const rlimit tight{bytes, limit.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    auto result = action();
    setrlimit(RLIMIT_FSIZE, &limit);
    return result;
}

} // namespace limner
