#pragma once

#include "native/descriptor.hpp"

#include <sys/types.h>

#include <chrono>
#include <csignal>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace limner {

/// An environment variable, which is empty if it is not set.
std::string environmentValue(const char* name);
/// Where on PATH a program is. A name with a slash is taken as its path.
std::optional<std::filesystem::path> findProgram(const std::string& name);
/// `word` as a user would type it in a shell. It is for messages: no command here goes through one.
std::string shellWord(const std::string& word);

struct Launch {
    enum class Output : std::uint8_t {
        Shared,   ///< It has our input and output.
        Standard, ///< Its standard output is ours to read.
        All,      ///< And its standard error too.
    };

    std::vector<std::string> words; ///< The program, and its arguments.
    Output output = Output::All;
    std::filesystem::path folder{};                                  ///< Where it runs, if not here.
    std::map<std::string, std::optional<std::string>> environment{}; ///< What to set in ours, or to take out.
    std::map<int, int> descriptors{}; ///< By its own numbers, more of ours that it is to have.
};

struct Ending {
    int status = 0; ///< As a shell gives it: 128 more than a signal that killed it.
    int signal = 0;

    /// Such as "ended with status 3" or "was killed by SIGSEGV (Segmentation fault)".
    std::string words() const;
};

/// A running program. It outlives neither this object nor this process, however that ends.
class Child {
public:
    /// Throws an Error if it cannot be started.
    explicit Child(const Launch& command);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    /// What it has written since the last call. Waits for some, or for its end, but no longer than `patience`.
    std::string read(std::chrono::milliseconds patience = {});
    /// Nothing while it runs.
    std::optional<Ending> ending();
    /// Sends the signal, and kills it if that has not ended it within `grace`.
    Ending stop(int signal = SIGTERM, std::chrono::milliseconds grace = std::chrono::seconds(5));
    /// Whether Ctrl-C reaches it directly.
    bool sharesTerminal() const { return !leadsGroup_; }

private:
    pid_t id_ = 0;
    bool leadsGroup_;
    Descriptor output_;
    std::optional<Ending> ending_;
};

struct Finished {
    Ending ending;
    std::string output;
};

/// Runs a command to its end.
Finished runToEnd(const Launch& command);

/// Starts a program that is the user's from then on, such as their browser. Nothing is heard of it again.
void launchDetached(const std::vector<std::string>& words);

} // namespace limner
