// This process, its user and its machine.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace limner::os {

/// Empty if the variable is not set.
std::string environmentValue(const char* name);
/// Searches PATH for a program, and returns its absolute path. A name that has a slash is taken as a path.
std::optional<std::filesystem::path> findProgram(const std::string& name);

/// The absolute path of the running program.
std::filesystem::path programPath();
/// The file name that the program was started by, which may be that of a link.
std::string programName();
/// Whether this pointer is the `argv[0]` that main() received, and not one that a test made up.
bool isMainArgument(const char* argument);
int processId();
/// Calls `handler` with the exit status when main() returns or exit() is called.
void onExit(void (*handler)(int status));

/// Where programs keep this user's data. Empty if the user has no home folder.
std::filesystem::path userDataFolder();
/// The reason to report when userDataFolder() is empty.
extern const char* const noUserDataFolder;
/// A path for this user's temporary files that is the same in every run, and has only plain ASCII characters.
std::filesystem::path userTemporaryFolder();
bool isSuperuser();

/// The processor's architecture, such as "x86_64".
std::string machineArchitecture();
/// Whether there is a desktop to open windows on.
bool hasScreen();
/// Whether a server could listen on this TCP port of 127.0.0.1 now.
bool isLoopbackPortFree(int port);

} // namespace limner::os
