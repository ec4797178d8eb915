#pragma once

#include "command_line.hpp"
#include "words.hpp"

namespace limner {

/// The words that no flag has taken. One that looks like a flag fails the line.
inline std::vector<std::string> operandsOf(CommandLine& line) {
    std::vector<std::string> words = line.rest();
    for (const std::string& word : words)
        if (word.starts_with('-')) line.fail("unknown flag " + inQuotes(word) + "; --help lists the flags");
    return words;
}

/// A server prints its address with http: or https:, so that is what a user may give for ws: or wss:.
inline std::string socketUrl(std::string url) {
    if (url.starts_with("http://") || url.starts_with("https://")) url.replace(0, 4, "ws");
    return url;
}

} // namespace limner
