// The paths that a page, a script, a style sheet, a C++ source or a data file names.
#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace limner {

struct Mention {
    /// The folder that a relative path counts from.
    enum class Base : std::uint8_t {
        File,   ///< That of the file which holds it.
        Import, ///< The same, unless the page's import map has another.
        Page,   ///< The page's, or if no such file is there, the script's.
    };

    std::string path; ///< As it is written. It may hold a stringGap.
    Base base = Base::File;
    bool isMediaOnly = false; ///< It is too loose to trust for anything but a picture, sound, font, map or sheet.

    auto operator<=>(const Mention&) const = default;
};

struct Mentions {
    std::set<Mention> paths;
    std::map<std::string, std::string> importMap; ///< A page's.
    bool isGamePage = false;                      ///< It loads the engine, or a script in assets/.
    bool isMapOrSheet = false;                    ///< Tiled's or Aseprite's, whatever it is called.
    bool isWebpackChunk = false; ///< Or the script that loads them. Each names the array that they share.
};

bool isPage(const std::filesystem::path& file);
/// JSON or XML, by its extension.
bool isData(const std::filesystem::path& file);

/// By the file's extension. Text that is not Unicode is taken to be in `encoding`. What cannot be read names nothing.
Mentions mentionsIn(const std::filesystem::path& file, const std::string& encoding);

} // namespace limner
