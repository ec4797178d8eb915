#include "toolchain.hpp"

#include "build_folder.hpp"
#include "child_process.hpp"
#include "environment.hpp"
#include "project_id.hpp"
#include "terminal.hpp"
#include "tools.hpp"

#include <cstdio>
#include <utility>

namespace limner {

namespace fs = std::filesystem;

namespace {

/// Prints Ninja's progress and the compiler's messages, without Ninja's command lines and summaries.
class BuildReport {
public:
    static constexpr const char* statusFormat = "\x01[%f/%t] ";

    BuildReport(std::string plainFolder, std::string folder)
        : plainFolder_(std::move(plainFolder)), folder_(std::move(folder)) {}

    void add(const std::string& bytes) {
        pending_ += bytes;
        for (std::size_t end = 0; (end = pending_.find('\n')) != std::string::npos; pending_.erase(0, end + 1))
            show(pending_.substr(0, end));
    }

private:
    void show(std::string line) {
        if (std::exchange(commandFollows_, false) || line.starts_with("ninja: build stopped") ||
            line.starts_with("ninja: no work"))
            return;
        commandFollows_ = line.starts_with("FAILED: ") || line.starts_with("\x1b[31mFAILED: ");
        if (commandFollows_) return;
        if (line.starts_with(statusFormat[0])) line = "  " + stepIn(line.substr(1));
        for (std::size_t at = 0; (at = line.find(plainFolder_, at)) != std::string::npos; at += folder_.size())
            line.replace(at, plainFolder_.size(), folder_);
        std::fprintf(stderr, "%s\n", line.c_str());
    }

    /// "[2/3] Building CXX object CMakeFiles/game.dir/main.cpp.o" is "[2/3] main.cpp".
    static std::string stepIn(const std::string& status) {
        const std::string count = status.substr(0, status.find(' ') + 1);
        if (status.find("cmake_pch") != std::string::npos) return count + "Limner's headers, this once";
        if (status.find("CMakeFiles/game_id.cpp") != std::string::npos) return count + "the game's id";
        if (status.find("Linking CXX executable ") == count.size())
            return count + "linking " + fs::path(status).filename().native();
        const std::size_t source = status.find(".dir/");
        const std::size_t end = status.rfind(".o");
        if (source == std::string::npos || end == std::string::npos || end < source) return status;
        return count + status.substr(source + 5, end - source - 5);
    }

    std::string plainFolder_, folder_;
    std::string pending_;
    bool commandFollows_ = false;
};

bool runBuildStep(const os::Command& command, const std::function<void()>& whileWaiting,
                  const std::function<void(const std::string&)>& onOutput) {
    for (os::Process child(command);; whileWaiting()) {
        const std::optional<os::ExitStatus> status = child.exitStatus();
        onOutput(child.readOutput(std::chrono::milliseconds(status ? 0 : 20)));
        if (status) return status->code == 0;
    }
}

/// Copies the program, since a failed link deletes it and `limner run` may still need to restart it. The copy keeps the
/// program's modification time, which shows whether a build changed anything.
fs::path keepGoodCopy(const fs::path& program) {
    fs::path copy = program.parent_path() / "good" / program.filename();
    if (os::stampOf(copy).modified == os::stampOf(program).modified) return copy;
    replaceWithCopy(copy, program);
    last_write_time(copy, last_write_time(program));
    return copy;
}

/// Everything that invalidates a build folder when it changes. CMake cannot follow a project that has moved, and a
/// package manager can install newer libraries with times older than our objects.
std::string cacheKeyOf(const Project& project, const fs::path& prefix, Target target, const Tools& tools) {
    std::string cacheKey = project.folder.native() + '\n' + prefix.native() + '\n';
    cacheKey += readProjectId(project.folder) + '\n'; // CMake compiles the id in
    for (const char* name : {"CXX", "CXXFLAGS", "LDFLAGS"}) cacheKey += os::environmentValue(name) + '\n';
    const auto add = [&](const fs::path& file) {
        const os::FileStamp stamp = os::stampOf(file);
        cacheKey += file.native() + ' ' + std::to_string(stamp.modified) + ' ' + std::to_string(stamp.size) + '\n';
    };
    for (const fs::path& tool : {tools.cmake, tools.ninja, tools.compiler}) add(tool);
    for (const char* folder :
         {"include/limner", "lib/cmake/limner", target == Target::Web ? "lib/limner/web" : "lib/limner/desktop"})
        for (const auto& [file, stamp] : listProject(canonical(prefix / folder))) add(prefix / folder / file);
    return cacheKey;
}

std::vector<std::string> configureArguments(const fs::path& source, const fs::path& output, const fs::path& prefix,
                                            Target target, const Tools& tools) {
    std::vector<std::string> arguments{tools.cmake,
                                       "-G",
                                       "Ninja",
                                       "-S",
                                       source,
                                       "-B",
                                       output,
                                       "--no-warn-unused-cli",
                                       "--log-level=NOTICE",
                                       "-DCMAKE_MAKE_PROGRAM=" + tools.ninja.native(),
                                       "-Dlimner_DIR=" + (prefix / "lib/cmake/limner").native(),
                                       "-DCMAKE_SUPPRESS_REGENERATION=ON", // BuildFolder decides that faster
                                       "-DCMAKE_COLOR_DIAGNOSTICS=ON",
                                       "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                                       target == Target::Play ? "-DCMAKE_BUILD_TYPE=Play"
                                                              : "-DCMAKE_BUILD_TYPE=Release"};
    if (target == Target::Web) arguments.insert(arguments.begin(), tools.compiler);
    return arguments;
}

} // namespace

fs::path installedPrefix() {
    const fs::path program = os::programPath();
    fs::path prefix = program.parent_path().parent_path();
    if (is_directory(prefix / "share/limner/templates")) return prefix;
    if (exists(prefix / "CMakeCache.txt"))
        throw Error("this command needs Limner's installed files. In the checkout, use `scripts/run limner ...`, or "
                    "install it with `scripts/install ~/.local`");
    throw Error("Limner's files are not in " + inQuotes((prefix / "share/limner").native()) +
                ". Install it again, and to have the command elsewhere, link to it rather than copy it");
}

BuildOutputs build(const Project& project, Target target, const std::function<void()>& whileWaiting) {
    const fs::path prefix = installedPrefix();
    const Tools tools = findTools(prefix, target);
    const fs::path place = target == Target::Play  ? "build/limner-play"
                           : target == Target::Web ? "build/limner-web"
                                                   : "build/limner-desktop";
    const fs::path output = project.folder / place;
    const fs::path source = buildSafePathTo(project.folder);
    const fs::path plainPrefix = buildSafePathTo(prefix); // on every build, since /tmp may have been cleaned
    BuildFolder folder(output, cacheKeyOf(project, prefix, target, tools), whileWaiting);

    Listing inputs = listProject(project.folder);
    std::erase_if(inputs, [](const auto& entry) { return !isBuildInput(entry.first); });
    BuildReport report(source, project.folder);
    // CMake reads PWD to keep a symbolic link in its paths.
    os::Command command{.arguments = {}, .folder = source / place, .environment = {{"PWD", source / place}}};
    // Debian's Emscripten keeps its Node modules where only Debian's Node looks.
    const std::string modules = os::environmentValue("NODE_PATH");
    command.environment["NODE_PATH"] = modules + (modules.empty() ? "" : ":") + "/usr/share/nodejs";

    if (!folder.isConfiguredFor(inputs)) {
        std::fputs("  configuring\n", stderr);
        command.arguments = configureArguments(source, source / place, plainPrefix, target, tools);
        std::string cmakeOutput; // printed only on failure
        if (!runBuildStep(command, whileWaiting, [&](const std::string& bytes) { cmakeOutput += bytes; })) {
            if (target != Target::Web) requireLibraries();
            report.add(cmakeOutput);
            throw CodeError("CMake cannot configure the project, for the reason above");
        }
        folder.markConfigured(inputs);
    }

    folder.dropStaleObjects(inputs);
    const bool hasServer = project.hasServer && target != Target::Web;
    command.arguments = {tools.ninja, "game"};
    if (hasServer) command.arguments.emplace_back("server");
    command.environment["NINJA_STATUS"] = BuildReport::statusFormat;
    command.environment["CLICOLOR_FORCE"] =
        os::stderrIsTerminal() && os::environmentValue("NO_COLOR").empty() ? "1" : "0";
    if (!runBuildStep(command, whileWaiting, [&](const std::string& bytes) { report.add(bytes); }))
        throw CodeError("the project does not build, for the reason above");

    BuildOutputs built{output / (target == Target::Web ? "game/game.wasm" : "game/game"), std::nullopt};
    if (hasServer) built.server = output / "server/server";
    if (target == Target::Play) {
        built.game = keepGoodCopy(built.game);
        if (built.server) built.server = keepGoodCopy(*built.server);
    }
    return built;
}

} // namespace limner
