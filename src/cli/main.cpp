#include "bots/bots_command.hpp"
#include "export/export_command.hpp"
#include "map_command.hpp"
#include "new_command.hpp"
#include "report_printer.hpp"
#include "run/run_command.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <array>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <string_view>

namespace limner {
namespace {

struct Subcommand {
    const char* usage; ///< The first word is the command's name.
    int (*run)(int argc, const char* const* argv);
    const char* help;
};

constexpr auto subcommands = std::to_array<Subcommand>({
    {"new DIR", runNewCommand, "make a small game to start from, in C++, JavaScript or TypeScript"},
    {"run [DIR]", runRunCommand, "play it, and see each change as it is saved. The game's own flags go after --"},
    {"export [DIR]", runExportCommand, "make one page that holds the whole game, or a folder for Linux, to give away"},
    {"map FILE", runMapCommand,
     "open a Tiled map or an LDtk level to pan and zoom, or with --headless --screenshot OUT.png, draw all of it"},
    {"bots URL", runBotsCommand, "load a server with players, and report their delays and bytes"},
});

int runSubcommand(const Subcommand& subcommand, int argc, char** argv) {
    std::string name = std::string("limner ") + subcommand.usage;
    argv[0] = name.data();
    try {
        return subcommand.run(argc, argv);
    } catch (const std::filesystem::filesystem_error& error) {
        report("cannot use " + inQuotes(error.path1().native()) + ": " + error.code().message());
    } catch (const std::bad_alloc&) {
        exitWithError(outOfMemory);
    } catch (const std::system_error& error) {
        const bool isThread = error.code() == std::errc::resource_unavailable_try_again;
        report(isThread ? "there is not enough memory to start a thread, or too many are running" : error.what());
    } catch (const std::exception& error) {
        report(error.what());
    }
    return 1;
}

} // namespace
} // namespace limner

int main(int argc, char** argv) {
    using namespace limner;
    exitWhenOutOfMemory();
    const std::string_view command = argc > 1 ? argv[1] : "";
    for (const Subcommand& each : subcommands)
        if (std::string_view usage = each.usage; takeUntil(usage, " ") == command)
            return runSubcommand(each, argc - 1, argv + 1);
    if (command == "--version") {
        std::puts("limner " LIMNER_VERSION);
        return 0;
    }
    const bool asked = command == "--help" || command == "-h";
    if (!asked && argc > 1) report("unknown command " + inQuotes(command));
    std::FILE* out = asked ? stdout : stderr;
    std::fputs("Usage: limner COMMAND\n\n", out);
    for (const Subcommand& each : subcommands) std::fprintf(out, "  %-14s %s\n", each.usage, each.help);
    std::fputs("  --version      print the version\n\nlimner COMMAND --help lists a command's flags.\n", out);
    return asked ? 0 : 2;
}
