#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace limner {

/// A program's arguments. Display or Server reads its flags first, and the game may then add its own. So errors are
/// collected, and reported only by validate(), when the game starts.
class CommandLine {
public:
    /// True where others can add arguments, as they can to a link. An unknown one must then not stop the game.
    static const bool allowsUnknownArguments;

    CommandLine(int argc, const char* const* argv);

    // Each of these removes its flag from the arguments, and adds it to the help.
    bool flag(std::string_view name, std::string_view help);
    std::optional<std::string> text(std::string_view name, std::string_view placeholder, std::string_view help);
    /// Like text(), but an empty value, such as an unset shell variable, is an error.
    std::optional<std::string> path(std::string_view name, std::string_view placeholder, std::string_view help);
    template <class Integer>
    std::optional<Integer> integer(std::string_view name, Integer min, Integer max, std::string_view help);
    /// Returns the arguments that are not known flags. They are then no longer reported as unknown.
    std::vector<std::string> rest();

    void fail(const std::string& message);
    /// Marks the end of the engine's flags. Those added later are the game's.
    void endEngineFlags() { engineOptionCount_ = options_.size(); }
    bool hasGameFlags() const { return options_.size() > engineOptionCount_; }
    /// Prints the help or the first error. Returns the exit status if the program should not continue.
    std::optional<int> validate() const;

private:
    struct Option {
        std::string name;
        std::string placeholder; // empty for a flag without a value
        std::string help;
    };

    std::optional<std::string> addAndParse(const Option& requested);
    void failValue(const Option& flag);

    /// Returns the option's value if it was given, and leaves the unknown arguments in rest_. Defined in native/ and
    /// web/.
    std::optional<std::string> parseOption(const Option& requested);

    std::string program_ = "game";
    std::vector<std::string> arguments_;
    std::vector<std::string> rest_; // the arguments that match no option
    std::vector<Option> options_;
    std::size_t engineOptionCount_ = 0;
    bool restTaken_ = false;
    bool wantsHelp_ = false;
    std::string error_;
};

} // namespace limner
