// Selects the files of a folder that are published to players. docs/projects.md states the rule.
#pragma once

#include "listing.hpp"
#include "mentions.hpp"

#include <vector>

namespace limner {

/// Where the search for a game's files starts.
enum class Entry : std::uint8_t {
    Page,      ///< The folder's index.html.
    Site,      ///< Every game's page, including those in subfolders. An export's folder is published whole.
    CppGame,   ///< The C++ sources, except server/ and tests/.
    CppServer, ///< The same and server/. The result is for the server's folder, not for players.
    Rooms,     ///< The files in a JavaScript project's server/. The result is not for players either.
};

struct Selection {
    Listing given;
    std::set<std::filesystem::path> gamePages;  ///< The published pages that load the engine, except exports.
    std::vector<std::filesystem::path> leftOut; ///< Does not list sources and Markdown.
    std::vector<std::string> warnings;          ///< One for each file that the game names but that is not published.
    std::vector<std::string> errors;            ///< The same, for files that the game certainly needs.
    bool joinsRoom = false;                     ///< Whether the published JavaScript connects to a room.

    /// A few of the files that are left out, and how to include one. Empty if there are none.
    std::string leftOutText() const;
};

/// Applies the rule. It caches each file's references, so a later call reads only the files that changed.
class Selector {
public:
    /// `folder` is absolute, with links resolved. Throws an Error if it has too many files.
    Selection select(const std::filesystem::path& folder, Entry entry);

private:
    class Search;
    struct CachedFile {
        os::FileStamp stamp;
        FileReferences references;
    };

    std::map<std::filesystem::path, CachedFile> cache_;
};

} // namespace limner
