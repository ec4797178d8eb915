#include "support/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace limner {

Scratch::Scratch() {
    std::string name = (std::filesystem::temp_directory_path() / "limner tëst XXXXXX").string();
    if (!mkdtemp(name.data())) throw std::runtime_error("cannot make " + name);
    folder_ = name;
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& bytes) const {
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
}

std::string contentsOf(const std::string& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

Process::Process(std::vector<std::string> command) {
    std::vector<char*> argv;
    argv.reserve(command.size() + 1);
    for (std::string& word : command) argv.push_back(word.data());
    argv.push_back(nullptr);
    const std::string log = scratch_.path("output");

    id_ = fork();
    if (id_ < 0) throw std::runtime_error("cannot start " + command[0]);
    if (id_ > 0) return;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    const int file = creat(log.c_str(), 0600);
    dup2(file, STDOUT_FILENO);
    dup2(file, STDERR_FILENO);
    execvp(argv[0], argv.data());
    _exit(127);
}

Process::~Process() {
    signal(SIGTERM);
    wait();
}

bool Process::reap(int options) {
    int raw = 0;
    if (!status_ && waitpid(id_, &raw, options) == id_)
        status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    return status_.has_value();
}

std::optional<int> Process::status() {
    reap(WNOHANG);
    return status_;
}

int Process::wait() {
    reap(0);
    return status_.value_or(-1);
}

void Process::signal(int number) const {
    if (!status_) kill(id_, number);
}

} // namespace limner
