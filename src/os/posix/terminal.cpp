#include "terminal.hpp"

#include "posix/descriptor.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

namespace limner::os {

bool stdinIsTerminal() {
    return isatty(STDIN_FILENO) != 0;
}

bool stderrIsTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

QuietStderr::QuietStderr() : saved_(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)) {
    if (saved_ < 0) return;
    std::fflush(stderr);
    dup2(Descriptor(open("/dev/null", O_WRONLY | O_CLOEXEC)).get(), STDERR_FILENO);
}

QuietStderr::~QuietStderr() {
    if (saved_ < 0) return;
    std::fflush(stderr);
    dup2(saved_, STDERR_FILENO);
    close(saved_);
}

} // namespace limner::os
