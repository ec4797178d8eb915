#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

namespace limner {

/// Discards standard error while it lives. ALSA prints lines there when it finds no sound card, as mpg123 does for a
/// damaged file, and SDL has no way to quieten either.
class QuietStderr {
public:
    QuietStderr() {
        if (saved_ < 0) return;
        std::fflush(stderr);
        const int null = open("/dev/null", O_WRONLY | O_CLOEXEC);
        dup2(null, STDERR_FILENO);
        close(null);
    }
    QuietStderr(const QuietStderr&) = delete;
    QuietStderr& operator=(const QuietStderr&) = delete;
    ~QuietStderr() {
        if (saved_ < 0) return;
        std::fflush(stderr);
        dup2(saved_, STDERR_FILENO);
        close(saved_);
    }

private:
    int saved_ = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
};

} // namespace limner
