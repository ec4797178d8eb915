// Which of a folder's files its players are given. docs/projects.md states the rule.
#pragma once

#include "listing.hpp"
#include "mentions.hpp"

#include <vector>

namespace limner {

/// Where the search for a game's files starts.
enum class Entry : std::uint8_t {
    Page,      ///< The folder's index.html.
    Site,      ///< Each game's page, in subfolders too. An export's folder is given whole.
    CppGame,   ///< The C++ sources, but for server/ and tests/.
    CppServer, ///< Those and server/, for the server's own folder, which is no player's.
};

struct Selection {
    Listing given;
    std::set<std::filesystem::path> gamePages;  ///< Those of the given that load the engine, but for exports.
    std::vector<std::filesystem::path> leftOut; ///< Apart from sources and Markdown.
    std::vector<std::string> warnings;          ///< Of each file that the game names and may not have.
    std::vector<std::string> faults;            ///< The same for one that no game could do without.

    /// A few of the files that are left out, and how to include one. Empty if there are none.
    std::string leftOutText() const;
};

/// Applies the rule. It remembers what each file names, so a later call reads only the files that have changed.
class Selector {
public:
    /// `folder` is in full, and through no link. Throws an Error if it has too many files.
    Selection select(const std::filesystem::path& folder, Entry entry);

private:
    class Search;
    struct Reading {
        os::FileStamp stamp;
        Mentions mentions;
    };

    std::map<std::filesystem::path, Reading> readings_;
};

} // namespace limner
