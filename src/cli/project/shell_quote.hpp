#pragma once

#include <algorithm>
#include <cctype>
#include <cstring>
#include <string>

namespace limner {

/// Quotes `word` as a user would type it in a shell. Use it only in messages: commands are started without a shell.
inline std::string shellQuote(const std::string& word) {
    const auto isPlain = [](unsigned char c) { return std::isalnum(c) != 0 || std::strchr("%+,-./:=@_", c); };
    if (!word.empty() && std::all_of(word.begin(), word.end(), isPlain)) return word;
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    return quoted + '\'';
}

} // namespace limner
