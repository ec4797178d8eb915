#include "command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace limner {

const bool CommandLine::allowsUnknownArguments = false;

std::optional<std::string> CommandLine::parseOption(const Option& requested) {
    try {
        CLI::App parser;
        parser.allow_extras()->set_help_flag();
        for (const Option& each : options_) {
            if (each.placeholder.empty())
                parser.add_flag(each.name)->disable_flag_override();
            else
                parser.add_option(each.name)->take_last();
        }
        parser.parse(std::vector(arguments_.rbegin(), arguments_.rend()));
        rest_ = parser.remaining();
        const CLI::Option& option = *parser.get_option(requested.name);
        if (option.empty()) return std::nullopt;
        auto value = option.as<std::string>();
        if (value.starts_with("--")) throw CLI::ArgumentMismatch(value);
        return value;
    } catch (const CLI::ArgumentMismatch&) {
        failValue(requested);
    } catch (const CLI::Error& error) {
        fail(error.what());
    }
    return std::nullopt;
}

} // namespace limner
