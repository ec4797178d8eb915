#pragma once

#include "save_file.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace limner {

/// New values by key. A key with no value is removed.
using SaveChanges = std::map<std::string, std::optional<std::string>, std::less<>>;

/// Where one game's save is kept: a file in the user's data folder, or items of the browser's storage. Other windows
/// of the game may write to it at any time. Failures are returned, not thrown, because a write may run on another
/// thread.
class SaveStorage {
public:
    struct Reading {
        SaveChanges changes{};
        bool complete = false; ///< The save has no keys but those in `changes`.
        bool found = false;    ///< There is a save, whether or not it could be read.
        bool denied = false;   ///< The save could not be accessed, as opposed to being damaged.
        std::string problem{};
    };
    struct Outcome {
        std::string problem;               ///< Empty if all was written. Otherwise nothing was.
        std::vector<std::string> setAside; ///< Where damaged parts of the save are now kept.
    };

    /// The program's full path, or the page's path on its site.
    static std::string gameLocation();
    /// The save name that older releases used for a game with no id and no title: the program's name, or the page's
    /// path.
    static std::string formerGameName();

    /// Defined in native/ and in web/. The storage is not touched until read().
    static std::unique_ptr<SaveStorage> open(std::string_view id);

    SaveStorage() = default;
    SaveStorage(const SaveStorage&) = delete;
    SaveStorage& operator=(const SaveStorage&) = delete;
    virtual ~SaveStorage() = default;

    /// The save's location, for messages.
    virtual const std::string& place() const = 0;
    /// The first call returns the whole save, and later calls what other windows have written since. If nothing
    /// changed, it allocates nothing and makes at most one system call.
    virtual Reading read() = 0;

    /// Starts to write `changes` onto the save as it is by then, or onto `all` if the save is missing or damaged. Call
    /// read() first, and leave `changes` alone until finishWrite() has given the outcome. The desktop writes on
    /// another thread, since a disk may take many frames.
    virtual void startWrite(const SaveChanges& changes, const SaveValues& all) = 0;
    /// Returns nothing while the write is in progress, unless `wait` makes it block.
    virtual std::optional<Outcome> finishWrite(bool wait) = 0;
};

} // namespace limner
