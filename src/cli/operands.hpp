#pragma once

#include "command_line.hpp"
#include "strings.hpp"

namespace limner {

/// Returns the arguments that are not flags. An unknown flag is an error.
inline std::vector<std::string> operandsOf(CommandLine& line) {
    std::vector<std::string> words = line.rest();
    for (const std::string& word : words)
        if (word.starts_with('-')) line.fail("unknown flag " + inQuotes(word) + "; --help lists the flags");
    return words;
}

/// Turns http: into ws: and https: into wss:, since a server prints its address with the former.
inline std::string socketUrl(std::string url) {
    if (url.starts_with("http://") || url.starts_with("https://")) url.replace(0, 4, "ws");
    return url;
}

} // namespace limner
