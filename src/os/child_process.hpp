// Child processes. These are in the library limner_process, so that a game does not need libuv.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace limner::os {

/// A program to start. No shell interprets it.
struct Command {
    enum class Capture : std::uint8_t {
        None,   ///< The child shares our standard input, output and error.
        Stdout, ///< Process::readOutput() returns its standard output. It has no input.
        All,    ///< The same, with its standard error too.
    };

    std::vector<std::string> arguments; ///< The first is the program, which is searched for on PATH.
    Capture capture = Capture::All;
    std::filesystem::path folder{};                                  ///< The working directory. Empty means ours.
    std::map<std::string, std::optional<std::string>> environment{}; ///< Variables to set or, without a value, unset.
    /// The child reads Process::send() from its descriptor 3, and writes to Process::receive() on its descriptor 4.
    bool hasMessagePipes = false;
};

struct ExitStatus {
    int code = 0;   ///< As a shell reports it: 128 + `signal` for a process that a signal killed.
    int signal = 0; ///< 0 if the process exited by itself.

    /// Such as "ended with status 3" or "was killed by SIGSEGV (Segmentation fault)".
    std::string describe() const;
};

/// How Process::stop() first asks a process to end.
enum class StopSignal : std::uint8_t { None, Interrupt, Terminate };

/// A child process. It ends when this object is destroyed, or when the thread that started it ends, even by a crash.
class Process {
public:
    /// Throws std::runtime_error, with a message for the user, if the program cannot be started.
    explicit Process(const Command& command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Returns the output captured since the last call. If there is none yet, waits at most `timeout` for some.
    std::string readOutput(std::chrono::milliseconds timeout = {});
    /// Queues bytes for the message pipe. They are lost if the process has ended.
    void send(std::string_view bytes);
    /// Like readOutput(), for the message pipe.
    std::string receive(std::chrono::milliseconds timeout);

    /// Returns nothing while the process runs. Once it has ended, one more readOutput() returns all that is left.
    std::optional<ExitStatus> exitStatus();
    /// Sends the signal and waits for the end. After `grace` the process is killed. Its own children get the same
    /// signals, unless it shares the terminal.
    ExitStatus stop(StopSignal signal = StopSignal::Terminate,
                    std::chrono::milliseconds grace = std::chrono::seconds(5));
    /// Whether the terminal sends Ctrl-C straight to this process.
    bool sharesTerminal() const { return sharesTerminal_; }

private:
    struct Handles;

    bool sharesTerminal_;
    std::unique_ptr<Handles> handles_;
};

struct CommandResult {
    ExitStatus status;
    std::string output;
};

/// Runs a command and waits for its end.
CommandResult runCommand(const Command& command);

/// Starts a program that outlives this one, such as the user's browser. Its output and any failure are ignored.
void startDetached(const std::vector<std::string>& arguments);

} // namespace limner::os
