#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace limner {

/// Marks a part of a string that is computed at run time. It is a private-use character.
inline constexpr std::string_view stringGap = "\xEE\x80\x80";

enum class Syntax : std::uint8_t { JavaScript, Cpp };

struct CodeString {
    std::string text;
    bool isImport = false; ///< Relative to the module's own folder, as in `import` or with import.meta.url.
};

/// Extracts the strings from source code, ignoring comments. A concatenation or a template becomes one string: "a" + n
/// + ".png" gives "a", a gap and ".png". If `n` was assigned a string earlier, the result with that value is returned
/// too. Invalid code gives the strings that can be recognised.
std::vector<CodeString> stringsIn(std::string_view code, Syntax syntax);

} // namespace limner
