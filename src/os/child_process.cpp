#include "child_process.hpp"

#include "environment.hpp"
#include "event_loop.hpp"
#include "process_control.hpp"
#include "terminal.hpp"

#include <stdexcept>

namespace limner::os {
namespace {

using std::chrono::milliseconds;

/// An array for exec(), which points into `strings`.
std::vector<char*> nullTerminated(const std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    for (std::size_t i = 0; i < strings.size(); ++i) pointers[i] = const_cast<char*>(strings[i].c_str());
    return pointers;
}

std::vector<std::string> childEnvironment(const Command& command) {
    auto variables = command.environment;
    uv_env_item_t* ours = nullptr;
    int count = 0;
    checkUv(uv_os_environ(&ours, &count));
    for (int i = 0; i < count; ++i) variables.try_emplace(ours[i].name, ours[i].value);
    uv_os_free_environ(ours, count);

    std::vector<std::string> entries;
    for (const auto& [name, value] : variables)
        if (value) entries.push_back(name + '=' + *value);
    return entries;
}

} // namespace

struct Process::Handles {
    void spawn(const Command& command, bool ownGroup);
    /// The child's descriptors, from 0.
    std::vector<uv_stdio_container_t> openStreams(const Command& command);

    uv_process_t process{};
    ChildPipe output, messagesToChild, messagesFromChild;
    std::optional<ExitStatus> status;
    EventLoop loop;
};

std::vector<uv_stdio_container_t> Process::Handles::openStreams(const Command& command) {
    std::vector streams{inherited(0), inherited(1), inherited(2)};
    if (command.capture != Command::Capture::None) {
        streams[0].flags = UV_IGNORE;
        streams[1] = output.openFromChild(loop);
    }
    if (command.capture == Command::Capture::All) streams[2] = streams[1];
    if (command.hasMessagePipes) {
        streams.push_back(messagesToChild.openToChild(loop));
        streams.push_back(messagesFromChild.openFromChild(loop));
    }
    return streams;
}

void Process::Handles::spawn(const Command& command, bool ownGroup) {
    // libuv would search the child's PATH, from the child's folder.
    const std::string program = findProgram(command.arguments.front()).value_or("").string();
    if (program.empty()) checkUv(UV_ENOENT);
    const std::string folder = command.folder.string();
    const std::vector<std::string> environment = childEnvironment(command);
    std::vector<char*> arguments = nullTerminated(command.arguments);
    std::vector<char*> variables = nullTerminated(environment);
    std::vector<uv_stdio_container_t> streams = openStreams(command);

    uv_process_options_t options{};
    options.file = program.c_str();
    options.args = arguments.data();
    options.env = variables.data();
    options.cwd = folder.empty() ? nullptr : folder.c_str();
    options.stdio = streams.data();
    options.stdio_count = static_cast<int>(streams.size());
    options.exit_cb = [](uv_process_t* ended, std::int64_t code, int signal) {
        static_cast<Handles*>(ended->data)->status = {signal != 0 ? 128 + signal : static_cast<int>(code), signal};
    };
    process.data = this;
    // A build tool must first end its own children. A game that is stuck would not act on SIGTERM.
    const auto fate = command.capture == Command::Capture::None ? OnParentDeath::Kill : OnParentDeath::Terminate;
    checkUv(spawnTied(loop.get(), process, options, fate, ownGroup));
}

// Only our own process group may read the terminal. Any other child gets a group, so that its children end with it.
Process::Process(const Command& command) try
    : sharesTerminal_(command.capture == Command::Capture::None && stdinIsTerminal()),
      handles_(std::make_unique<Handles>()) {
    handles_->spawn(command, !sharesTerminal_);
} catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot start \"" + command.arguments.front() + "\": " + error.what());
}

Process::~Process() {
    stop();
}

std::string Process::readOutput(milliseconds timeout) {
    return handles_->output.read(handles_->loop, timeout);
}

void Process::send(std::string_view bytes) {
    handles_->messagesToChild.write(bytes);
}

std::string Process::receive(milliseconds timeout) {
    return handles_->messagesFromChild.read(handles_->loop, timeout);
}

std::optional<ExitStatus> Process::exitStatus() {
    if (!handles_->status) handles_->loop.poll({});
    return handles_->status;
}

ExitStatus Process::stop(StopSignal signal, milliseconds grace) {
    if (!exitStatus() && signal != StopSignal::None)
        signalChild(handles_->process, signal == StopSignal::Interrupt ? SIGINT : SIGTERM, !sharesTerminal_);
    for (const auto deadline = std::chrono::steady_clock::now() + grace;;) {
        if (const std::optional<ExitStatus> status = exitStatus()) return *status;
        if (std::chrono::steady_clock::now() >= deadline) signalChild(handles_->process, SIGKILL, !sharesTerminal_);
        readOutput(milliseconds(5));
    }
}

CommandResult runCommand(const Command& command) {
    Process process(command);
    for (std::string output;;) {
        const std::optional<ExitStatus> status = process.exitStatus();
        output += process.readOutput(milliseconds(status ? 0 : 50));
        if (status) return {*status, output};
    }
}

void startDetached(const std::vector<std::string>& arguments) {
    std::vector<char*> pointers = nullTerminated(arguments);
    uv_process_options_t options{};
    options.file = pointers.front();
    options.args = pointers.data();
    options.flags = UV_PROCESS_DETACHED;
    uv_process_t process{};
    EventLoop loop;
    uv_spawn(&loop.get(), &process, &options);
}

} // namespace limner::os
