#include "bots/bots_command.hpp"
#include "map_command.hpp"
#include "words.hpp"

#include <limner/report.hpp>

#include <cstdio>
#include <string_view>

int main(int argc, char** argv) {
    using namespace limner;
    const std::string_view command = argc > 1 ? argv[1] : "";
    if (command == "map") {
        std::string name = "limner map FILE";
        argv[1] = name.data();
        return runMapCommand(argc - 1, argv + 1);
    }
    if (command == "bots") {
        std::string name = "limner bots URL";
        argv[1] = name.data();
        return runBotsCommand(argc - 1, argv + 1);
    }
    if (command == "--version") {
        std::puts("limner " LIMNER_VERSION);
        return 0;
    }
    const bool asked = command == "--help" || command == "-h";
    if (!asked && argc > 1) report("unknown command " + inQuotes(command));
    std::fputs(
        "Usage: limner COMMAND\n\n"
        "  map FILE     open a Tiled map to pan and zoom, or with --headless --screenshot OUT.png, draw all of it\n"
        "  bots URL     load a server with players, and report their delays and bytes\n"
        "  --version    print the version\n\n"
        "limner COMMAND --help lists a command's flags.\n",
        asked ? stdout : stderr);
    return asked ? 0 : 2;
}
