#include "run_command.hpp"

#include "command_line.hpp"
#include "interrupt.hpp"
#include "plain_text.hpp"
#include "play.hpp"
#include "project/toolchain.hpp"

#include <algorithm>

namespace limner {

bool PlayRequest::has(std::string_view flag) const {
    return std::any_of(flags.begin(), flags.end(), [&](std::string_view word) { return takeUntil(word, "=") == flag; });
}

void printStatus(std::string_view message) {
    printError(net::plainText(message, 4000));
}

int runRunCommand(int argc, const char* const* argv) {
    const auto* const dashes = std::find(argv, argv + argc, std::string_view("--"));
    CommandLine line(static_cast<int>(dashes - argv), argv);
    PlayRequest request;
    if (dashes != argv + argc) request.flags.assign(dashes + 1, argv + argc);
    request.port = line.integer("--port", 0, 65535, "of the page or the game's server; 0 is any (8080, if it is free)");
    request.opensBrowser = !line.flag("--no-open", "do not open a JavaScript game in the browser");
    const std::vector<std::string> arguments = line.rest();
    for (std::string_view word : arguments) {
        if (!word.starts_with('-')) continue;
        line.fail("unknown flag " + inQuotes(takeUntil(word, "=")) +
                  ". The game's own go after --, as in `limner run -- --seed 3`");
    }
    if (arguments.size() > 1) line.fail("run takes one folder. A name with spaces goes in quotes");
    if (const auto status = line.validate()) return *status;

    installedPrefix(); // report a broken installation before anything else
    const Project project(arguments.empty() ? "." : arguments.front());
    project.ensureId();
    os::catchInterrupts();
    try {
        return project.language == Language::Cpp ? playCpp(project, request) : playPage(project, request);
    } catch (const os::Interrupt& interrupt) {
        return interrupt.exitCode;
    }
}

} // namespace limner
