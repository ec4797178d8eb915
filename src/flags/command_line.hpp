#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace limner {

/// A program's arguments. Display or Server takes its flags first and the game may then ask for its own, so what is
/// wrong with them is known only when the game starts.
class CommandLine {
public:
    /// Whether an argument may not be the player's own, as in a link. An unknown one must then not stop the game.
    static const bool othersAddArguments;

    CommandLine(int argc, const char* const* argv);

    // Each takes its flag out of the arguments, and lists it in the help.
    bool flag(std::string_view name, std::string_view help);
    std::optional<std::string> text(std::string_view name, std::string_view placeholder, std::string_view help);
    /// As text(), but an empty one, as from a shell's variable that is not set, fails the line.
    std::optional<std::string> path(std::string_view name, std::string_view placeholder, std::string_view help);
    template <class Integer>
    std::optional<Integer> integer(std::string_view name, Integer least, Integer most, std::string_view help);
    /// Takes all that is left.
    std::vector<std::string> rest();

    void fail(const std::string& message);
    /// From here on the flags asked for are the game's.
    void handToGame() { displayFlags_ = asked_.size(); }
    /// Prints the help or what is wrong, and gives the exit status if the game should not start.
    std::optional<int> verdict() const;

private:
    struct Asked {
        std::string name;
        std::string placeholder; // empty for a flag without a value
        std::string help;
    };

    std::optional<std::string> take(const Asked& wanted);
    void failValue(const Asked& flag);

    /// In native/ or web/. The flag's value, if it is given. Leaves in rest_ what is none of asked_.
    std::optional<std::string> read(const Asked& wanted);

    std::string program_ = "game";
    std::vector<std::string> arguments_;
    std::vector<std::string> rest_; // what no flag has taken
    std::vector<Asked> asked_;
    std::size_t displayFlags_ = 0;
    bool restTaken_ = false;
    bool wantsHelp_ = false;
    std::string problem_;
};

} // namespace limner
