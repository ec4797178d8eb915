#include "process_control.hpp"

#include "child_process.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <unistd.h>
#include <uv.h>

#include <csignal>
#include <cstring>

namespace limner::os {
namespace {

// Set only during spawnTied(). The child sees the values of the thread that forked it.
thread_local int parentDeathSignal = 0;
thread_local pid_t expectedParent = 0;

/// Runs in the child, between libuv's fork() and exec(). libuv has no option for the parent-death signal.
void tieToParent() {
    if (parentDeathSignal == 0) return;
    if (prctl(PR_SET_PDEATHSIG, parentDeathSignal) != 0 || getppid() != expectedParent) _exit(127);
}

} // namespace

void prepareForChildren() {
    // libuv learns of a child's end through SIGCHLD.
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    // It also aborts if one of its own descriptors gets a standard stream's number. open() takes the lowest free one.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
}

int spawnTied(uv_loop_t& loop, uv_process_t& process, uv_process_options_t options, OnParentDeath fate, bool ownGroup) {
    [[maybe_unused]] static const int registered = pthread_atfork(nullptr, nullptr, tieToParent);
    if (ownGroup) options.flags |= UV_PROCESS_DETACHED;
    parentDeathSignal = fate == OnParentDeath::Kill ? SIGKILL : SIGTERM;
    expectedParent = getpid();
    const int status = uv_spawn(&loop, &process, &options);
    parentDeathSignal = 0;
    return status;
}

void signalChild(uv_process_t& process, int signal, bool wholeGroup) {
    uv_kill(wholeGroup ? -process.pid : process.pid, signal);
}

std::string ExitStatus::describe() const {
    if (signal == 0) return "ended with status " + std::to_string(code);
    const char* name = sigabbrev_np(signal);
    if (!name) return "was killed by signal " + std::to_string(signal);
    return std::string("was killed by SIG") + name + " (" + sigdescr_np(signal) + ')';
}

} // namespace limner::os
