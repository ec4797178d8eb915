#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace limner {

/// Stands for a part of a string that the code works out as it runs. It is a character for private use.
inline constexpr std::string_view stringGap = "\xEE\x80\x80";

enum class Syntax : std::uint8_t { JavaScript, Cpp };

struct CodeString {
    std::string text;
    bool isImport = false; ///< It counts from its module's own folder, as in `import` or beside import.meta.url.
};

/// The strings in some code, outside its comments. Parts that are added together, or are in one template, make one
/// string: "a" + n + ".png" is "a", a gap and ".png". If `n` was set to a string earlier, that reading is given too.
/// Code with errors gives what can be made out.
std::vector<CodeString> stringsIn(std::string_view code, Syntax syntax);

} // namespace limner
