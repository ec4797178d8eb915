#include "child.hpp"

#include "words.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <thread>

namespace limner {
namespace {

std::vector<char*> nullEnded(const std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::transform(words.begin(), words.end(), pointers.begin(),
                   [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    return pointers;
}

std::vector<std::string> environmentOf(const Launch& command) {
    std::vector<std::string> entries;
    for (char** entry = environ; *entry; ++entry) {
        std::string_view text = *entry;
        if (!command.environment.contains(std::string(takeUntil(text, "=")))) entries.emplace_back(*entry);
    }
    for (const auto& [name, value] : command.environment)
        if (value) entries.push_back(name + '=' + *value);
    return entries;
}

struct Pipe {
    Descriptor reading, writing;

    bool open() {
        std::array ends{-1, -1};
        if (pipe2(ends.data(), O_CLOEXEC) != 0) return false;
        reading = Descriptor(ends[0]);
        writing = Descriptor(ends[1]);
        return true;
    }
};

/// Only our own group may read the terminal. Any other program has one to itself, so that its children end with it.
bool hasOwnGroup(const Launch& command) {
    return command.output != Launch::Output::Shared || isatty(STDIN_FILENO) == 0;
}

/// What a new process does before it becomes the program. posix_spawn() cannot tie its life to ours.
bool prepareChild(const Launch& command, pid_t parent, std::map<int, int>& descriptors) {
    const bool isTool = command.output != Launch::Output::Shared;
    // A tool has children of its own to end first. A game that is stuck would not heed SIGTERM.
    if (prctl(PR_SET_PDEATHSIG, isTool ? SIGTERM : SIGKILL) != 0 || getppid() != parent) return false;
    if (hasOwnGroup(command) && setpgid(0, 0) != 0) return false;
    if (isTool && dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) < 0) return false;
    constexpr int clearOfAll = 64; // so that placing one does not close another
    for (auto& [number, source] : descriptors) source = fcntl(source, F_DUPFD_CLOEXEC, clearOfAll);
    for (const auto& [number, source] : descriptors)
        if (dup2(source, number) < 0) return false;
    return command.folder.empty() || chdir(command.folder.c_str()) == 0;
}

} // namespace

std::string environmentValue(const char* name) {
    const char* value = std::getenv(name); // NOLINT(concurrency-mt-unsafe): nothing sets one
    return value ? value : "";
}

std::optional<std::filesystem::path> findProgram(const std::string& name) {
    const auto runnable = [](const std::filesystem::path& file) {
        std::error_code ignored;
        return is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0 ? std::optional(absolute(file))
                                                                                 : std::nullopt;
    };
    if (name.find('/') != std::string::npos) return runnable(name);
    const std::string path = environmentValue("PATH");
    for (std::string_view rest = path; !rest.empty();)
        if (auto found = runnable(std::filesystem::path(takeUntil(rest, ":")) / name)) return found;
    return std::nullopt;
}

std::string shellWord(const std::string& word) {
    const auto isPlain = [](unsigned char c) { return std::isalnum(c) != 0 || std::strchr("%+,-./:=@_", c); };
    if (!word.empty() && std::all_of(word.begin(), word.end(), isPlain)) return word;
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    return quoted + '\'';
}

std::string Ending::words() const {
    if (signal == 0) return "ended with status " + std::to_string(status);
    const char* name = sigabbrev_np(signal);
    if (!name) return "was killed by signal " + std::to_string(signal);
    return std::string("was killed by SIG") + name + " (" + sigdescr_np(signal) + ')';
}

Child::Child(const Launch& command) : leadsGroup_(hasOwnGroup(command)) {
    const auto cannotStart = [&](int cause) {
        return Error("cannot start " + inQuotes(command.words.front()) + ": " + std::generic_category().message(cause));
    };
    const auto program = findProgram(command.words.front());
    if (!program) throw cannotStart(ENOENT);
    const std::vector<std::string> environment = environmentOf(command);
    const std::vector<char*> arguments = nullEnded(command.words);
    const std::vector<char*> variables = nullEnded(environment);

    Pipe output;
    Pipe failure; // closes unwritten once the program has started
    if (!output.open() || !failure.open()) throw cannotStart(errno);
    std::map<int, int> descriptors = command.descriptors;
    if (command.output != Launch::Output::Shared) descriptors[STDOUT_FILENO] = output.writing.get();
    if (command.output == Launch::Output::All) descriptors[STDERR_FILENO] = output.writing.get();

    std::signal(SIGCHLD, SIG_DFL); // had our parent ignored it, no child's status would be kept
    const pid_t parent = getpid();
    id_ = fork();
    int cause = id_ < 0 ? errno : 0;
    if (id_ == 0) {
        if (prepareChild(command, parent, descriptors)) execve(program->c_str(), arguments.data(), variables.data());
        cause = errno;
        _exit(write(failure.writing.get(), &cause, sizeof cause) > 0 ? 127 : 126);
    }
    failure.writing = Descriptor();
    if (id_ > 0 && TEMP_FAILURE_RETRY(::read(failure.reading.get(), &cause, sizeof cause)) > 0)
        waitpid(id_, nullptr, 0);
    if (cause != 0) throw cannotStart(cause);
    output_ = std::move(output.reading);
}

Child::~Child() {
    stop();
}

std::string Child::read(std::chrono::milliseconds patience) {
    if (!output_) {
        // Its output has closed, so it is most likely about to end.
        if (!ending()) std::this_thread::sleep_for(std::min(patience, std::chrono::milliseconds(1)));
        return {};
    }
    pollfd wanted{.fd = output_.get(), .events = POLLIN, .revents = 0};
    if (poll(&wanted, 1, static_cast<int>(patience.count())) <= 0) return {};
    std::string bytes(64 << 10, '\0'); // all that a pipe holds
    const ssize_t count = ::read(output_.get(), bytes.data(), bytes.size());
    if (count == 0) output_ = Descriptor();
    bytes.resize(std::max<ssize_t>(count, 0));
    return bytes;
}

std::optional<Ending> Child::ending() {
    int status = 0;
    if (!ending_ && waitpid(id_, &status, WNOHANG) == id_)
        ending_ = WIFSIGNALED(status) ? Ending{128 + WTERMSIG(status), WTERMSIG(status)} : Ending{WEXITSTATUS(status)};
    return ending_;
}

Ending Child::stop(int signal, std::chrono::milliseconds grace) {
    const pid_t whom = leadsGroup_ ? -id_ : id_;
    if (!ending()) kill(whom, signal);
    for (const auto deadline = std::chrono::steady_clock::now() + grace;;) {
        if (const std::optional<Ending> ended = ending()) return *ended;
        if (std::chrono::steady_clock::now() >= deadline) kill(whom, SIGKILL);
        read(std::chrono::milliseconds(5)); // or it might be waiting to write
    }
}

Finished runToEnd(const Launch& command) {
    Child child(command);
    for (std::string output;;) {
        const std::optional<Ending> ending = child.ending();
        output += child.read(std::chrono::milliseconds(ending ? 0 : 50));
        if (ending) return {*ending, output};
    }
}

void launchDetached(const std::vector<std::string>& words) {
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&actions, number, "/dev/null", O_RDWR, 0);
    posix_spawnp(nullptr, words.front().c_str(), &actions, &attributes, nullEnded(words).data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
}

} // namespace limner
