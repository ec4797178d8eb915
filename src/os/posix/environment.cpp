#include "environment.hpp"

#include "file.hpp"
#include "posix/descriptor.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <sstream>

namespace limner::os {

namespace fs = std::filesystem;

std::string environmentValue(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

std::optional<fs::path> findProgram(const std::string& name) {
    if (name.find('/') != std::string::npos)
        return isExecutable(name) ? std::optional(fs::absolute(name)) : std::nullopt;
    std::istringstream folders(environmentValue("PATH"));
    for (std::string folder; std::getline(folders, folder, ':');)
        if (const fs::path file = fs::path(folder) / name; isExecutable(file)) return absolute(file);
    return std::nullopt;
}

fs::path programPath() {
    std::error_code error;
    const fs::path program = fs::read_symlink("/proc/self/exe", error);
    return error ? fs::absolute(program_invocation_name, error) : program;
}

std::string programName() {
    return program_invocation_short_name;
}

bool isMainArgument(const char* argument) {
    return argument == program_invocation_name;
}

int processId() {
    return getpid();
}

void onExit(void (*handler)(int status)) {
    on_exit([](int status, void* data) { reinterpret_cast<void (*)(int)>(data)(status); },
            reinterpret_cast<void*>(handler));
}

// This follows the XDG Base Directory Specification, which says to ignore relative paths.
fs::path userDataFolder() {
    if (fs::path folder = environmentValue("XDG_DATA_HOME"); folder.is_absolute()) return folder;
    const fs::path home = environmentValue("HOME");
    return home.is_absolute() ? home / ".local/share" : fs::path();
}

const char* const noUserDataFolder = "neither XDG_DATA_HOME nor HOME names a folder";

fs::path userTemporaryFolder() {
    return "/tmp/limner-" + std::to_string(getuid());
}

bool isSuperuser() {
    return geteuid() == 0;
}

std::string machineArchitecture() {
    utsname system{};
    uname(&system);
    return system.machine;
}

bool hasScreen() {
    return !environmentValue("DISPLAY").empty() || !environmentValue("WAYLAND_DISPLAY").empty();
}

bool isLoopbackPortFree(int port) {
    const Descriptor probe(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const int on = 1;
    setsockopt(probe.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on); // the server sets this too
    const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
    return bind(probe.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

} // namespace limner::os
