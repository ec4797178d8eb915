#include "resources.hpp"

#include <poll.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <thread>

namespace limner::os {
namespace {

double secondsOn(clockid_t clock) {
    std::timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

rlimit openFileLimits() {
    rlimit limits{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_NOFILE, &limits);
    return limits;
}

} // namespace

double threadCpuTime() {
    return secondsOn(CLOCK_THREAD_CPUTIME_ID);
}

double processCpuTime() {
    return secondsOn(CLOCK_PROCESS_CPUTIME_ID);
}

std::optional<std::uint64_t> residentMemory() {
    std::uint64_t totalPages = 0;
    std::uint64_t residentPages = 0;
    if (!(std::ifstream("/proc/self/statm") >> totalPages >> residentPages)) return std::nullopt;
    return residentPages * sysconf(_SC_PAGESIZE);
}

int usableCores() {
    cpu_set_t allowed;
    int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                    : int(std::thread::hardware_concurrency());
    // The line of cgroup v2 is "0::/PATH", and any group along that path may have a quota.
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        if (!line.starts_with("0::")) continue;
        std::filesystem::path folder = "/sys/fs/cgroup";
        for (const auto& name : std::filesystem::path("./" + line.substr(3))) {
            double quota = 0;
            double period = 0;
            folder /= name;
            if (std::ifstream(folder / "cpu.max") >> quota >> period && period > 0)
                cores = static_cast<int>(std::min<double>(cores, std::ceil(quota / period)));
        }
    }
    return std::max(cores, 1);
}

std::uint64_t openFileLimit() {
    return openFileLimits().rlim_cur;
}

std::uint64_t raiseOpenFileLimit(std::uint64_t wanted) {
    rlimit limits = openFileLimits();
    limits.rlim_cur = std::clamp<rlim_t>(wanted, limits.rlim_cur, limits.rlim_max);
    setrlimit(RLIMIT_NOFILE, &limits);
    return openFileLimit();
}

std::string hostName() {
    std::array<char, 256> name{};
    return gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "localhost";
}

void fillWithSecureRandom(std::span<char> buffer) {
    if (getentropy(buffer.data(), buffer.size()) != 0)
        throw std::system_error(errno, std::generic_category(), "getentropy");
}

bool stderrIsWritable() {
    pollfd file{STDERR_FILENO, POLLOUT, 0};
    return poll(&file, 1, 0) == 1;
}

void ignoreBrokenPipes() {
    std::signal(SIGPIPE, SIG_IGN);
}

int reloadSignal() {
    return SIGHUP;
}

} // namespace limner::os
