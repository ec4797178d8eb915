// The paths that a page, a script, a style sheet, a C++ source or a data file names.
#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace limner {

struct FileReference {
    /// The folder that a relative path is resolved against.
    enum class Base : std::uint8_t {
        File,   ///< The folder of the file that contains the path.
        Import, ///< The same, unless the page's import map remaps it.
        Page,   ///< The page's folder or, if the file is not there, the script's.
    };

    std::string path; ///< As it is written. It may hold a stringGap.
    Base base = Base::File;
    bool isMediaOnly = false; ///< A weak match, used only for an image, sound, font, map or sprite sheet.

    auto operator<=>(const FileReference&) const = default;
};

struct FileReferences {
    std::set<FileReference> paths;
    std::map<std::string, std::string> importMap; ///< Set only for a page.
    bool isGamePage = false;                      ///< It loads the engine, or a script in assets/.
    bool isMapOrSheet = false;                    ///< A map, a tileset or a sheet, whatever its extension.
    bool isWebpackChunk = false;                  ///< Also true of the script that loads the chunks.
    bool joinsRoom = false;                       ///< Its code names Limner.join or net.Client.
};

bool isPage(const std::filesystem::path& file);
/// JSON or XML, by its extension.
bool isData(const std::filesystem::path& file);

/// Parses the file according to its extension. Text that is not Unicode is read as `encoding`. A file that cannot be
/// read has no references.
FileReferences findReferences(const std::filesystem::path& file, const std::string& encoding);

} // namespace limner
