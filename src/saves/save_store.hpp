#pragma once

#include "save_file.hpp"
#include "save_storage.hpp"

#include <vector>

namespace limner {

/// What is behind a SaveData: the values, read when first wanted, and the changes that have still to be written.
///
/// Only changes are written, onto the save as it is by then. So two windows of one game keep each other's keys.
class SaveStore {
public:
    explicit SaveStore(std::string_view id) : shelf_(std::in_place, id) {}
    SaveStore(const SaveStore&) = delete;
    SaveStore& operator=(const SaveStore&) = delete;
    ~SaveStore() { flush(); }

    /// Starts from these, and leaves the player's own save alone.
    void keepInMemory(SaveValues values);

    const SaveValues& values();
    /// Without a value, it removes the key.
    void change(std::string_view key, std::optional<std::string_view> value);
    /// Starts to write what has changed, unless the last write is still going on. Call it as each frame ends.
    void commit();
    /// Writes all, and says whether that worked.
    bool flush();

private:
    struct Changes {
        SaveValues keys;
        SaveValues values; ///< Of those that are not to be removed.
    };

    void measure();
    /// These two run as the shelf's job, which alone touches `outgoing_`, `lastKnown_` and `news_` until it is done.
    Shelf::Problem writeOutgoing();
    void finishJob(const Shelf::Problem& problem);
    bool settle(bool wait);

    SaveValues values_;
    std::size_t bytes_ = 0;
    bool loaded_ = false;
    Shelf::Problem unread_; // why loading failed
    SaveValues changed_;    // the keys alone
    bool worthTrying_ = false;

    Changes outgoing_;
    std::optional<std::string> lastKnown_; // the file, as it was loaded or last written
    std::vector<std::string> news_;
    std::optional<Shelf> shelf_; // last, so that its job ends first
};

} // namespace limner
