#pragma once

#include "save_storage.hpp"

#include <set>

namespace limner {

/// Identifies a game's save.
struct SaveId {
    std::string name;
    /// Names that the game's save may have had before. Until there is a save under `name`, the first of these that
    /// exists is copied. It is never moved, since another game may have the same title.
    std::vector<std::string> formerNames{};

    /// For a game whose code gives no id. `projectId` is from `.limner-id`. Either may be empty.
    static SaveId byDefault(std::string_view projectId, std::string_view title);
};

/// The implementation of SaveData: the values, loaded on first use, and the changes that are not yet written.
///
/// Reads take in what other windows of the game have written, and only changed keys are written. So two windows see
/// and keep each other's keys.
class SaveStore {
public:
    explicit SaveStore(SaveId id);
    SaveStore(const SaveStore&) = delete;
    SaveStore& operator=(const SaveStore&) = delete;
    ~SaveStore() { flush(); }

    /// Uses these values in memory only, and leaves the player's save untouched.
    void keepInMemory(SaveValues values);
    /// Once loaded, the values change only by change(). A recording needs that, since it holds only the first values.
    void ignoreOtherWindows() { ignoresOthers_ = true; }

    /// Until leaveSandbox(), these values stand in for the player's, and changes go to them alone.
    void enterSandbox(SaveValues values) { sandbox_ = std::move(values); }
    void leaveSandbox() { sandbox_.reset(); }
    bool inSandbox() const { return sandbox_.has_value(); }

    const SaveValues& values();
    /// Without a value, it removes the key.
    void change(std::string_view key, std::optional<std::string_view> value);
    /// Until commit(), only the first access checks the storage for other windows' writes.
    void beginFrame();
    /// Starts to write what has changed, unless the last write is still going on. Call it as each frame ends.
    void commit();
    /// Writes every change and waits. Returns whether that succeeded.
    bool flush();

private:
    void load();
    void refresh();
    void apply(SaveStorage::Reading reading);
    void assign(const std::string& key, std::optional<std::string> value);
    void startWrite();
    bool finishWrite(bool wait);

    SaveValues values_;
    std::optional<SaveValues> sandbox_;
    std::size_t bytes_ = 0;
    std::vector<std::string> formerNames_;
    bool loaded_ = false;
    std::string denial_; // why loading failed
    bool inFrame_ = false;
    bool checkedInFrame_ = false;
    bool ignoresOthers_ = false;
    bool outOfDate_ = false; // another window's write was ignored

    std::set<std::string, std::less<>> unwritten_;
    bool copyUnwritten_ = false; // the values came from a former name
    bool writeDue_ = false;      // false after a failure, which is not tried again until the next change
    std::optional<SaveChanges> writing_;
    std::unique_ptr<SaveStorage> storage_; // last, so that its write ends first
};

} // namespace limner
