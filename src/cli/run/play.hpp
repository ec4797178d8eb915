#pragma once

#include "project/project.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace limner {

struct PlayRequest {
    std::vector<std::string> flags; ///< The game's.
    std::optional<int> port;
    bool opensBrowser = true;

    /// Whether the game is given this flag, with or without a value.
    bool has(std::string_view flag) const;
};

// Each runs until the game ends or the user stops it, and returns the exit status.
int playCpp(const Project& project, const PlayRequest& request);
int playPage(const Project& project, const PlayRequest& request);

/// Prints a status line. Unlike report(), it does not suppress repeats.
void printStatus(std::string_view message);

} // namespace limner
