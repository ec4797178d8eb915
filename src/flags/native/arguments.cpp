#include "command_line.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace limner {

const bool CommandLine::othersAddArguments = false;

std::optional<std::string> CommandLine::read(const Asked& wanted) {
    try {
        CLI::App parser;
        parser.allow_extras()->set_help_flag();
        for (const Asked& each : asked_) {
            if (each.placeholder.empty())
                parser.add_flag(each.name)->disable_flag_override();
            else
                parser.add_option(each.name)->take_last();
        }
        parser.parse(std::vector(arguments_.rbegin(), arguments_.rend()));
        rest_ = parser.remaining();
        const CLI::Option& option = *parser.get_option(wanted.name);
        if (option.empty()) return std::nullopt;
        auto value = option.as<std::string>();
        if (value.starts_with("--")) throw CLI::ArgumentMismatch(value);
        return value;
    } catch (const CLI::ArgumentMismatch&) {
        failValue(wanted);
    } catch (const CLI::Error& error) {
        fail(error.what());
    }
    return std::nullopt;
}

} // namespace limner
