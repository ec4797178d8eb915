#include "save_store.hpp"

#include "words.hpp"

#include <limner/report.hpp>
#include <limner/save_data.hpp>

#include <utility>

namespace limner {

void SaveStore::keepInMemory(SaveValues values) {
    shelf_.reset();
    values_ = std::move(values);
    measure();
}

void SaveStore::measure() {
    loaded_ = true;
    bytes_ = 0;
    for (const auto& [key, value] : values_) bytes_ += key.size() + value.size();
}

const SaveValues& SaveStore::values() {
    if (loaded_ || !shelf_) return values_;
    unread_ = shelf_->read(lastKnown_);
    const std::string problem = lastKnown_ ? readSave(*lastKnown_, values_).problem : unread_;
    if (!problem.empty())
        report("cannot load the save \"" + shelf_->place() + "\": " + problem +
               ". It is kept, and the game starts afresh");
    measure();
    return values_;
}

void SaveStore::change(std::string_view key, std::optional<std::string_view> value) {
    values();
    const auto old = values_.find(key);
    const bool had = old != values_.end();
    if (had ? value == old->second : !value) return;

    const std::size_t bytes =
        bytes_ - (had ? key.size() + old->second.size() : 0) + (value ? key.size() + value->size() : 0);
    if (bytes > SaveData::maxBytes && bytes > bytes_)
        return report("cannot save " + inQuotes(key) + ": the save would be larger than the limit of 2 MB");
    bytes_ = bytes;
    if (shelf_) changed_[std::string(key)];
    worthTrying_ = true;
    if (value)
        values_[std::string(key)] = *value;
    else
        values_.erase(old);
}

void SaveStore::commit() {
    if (!settle(false) || !shelf_ || !std::exchange(worthTrying_, false) || changed_.empty()) return;
    outgoing_.keys.swap(changed_);
    for (const auto& [key, nothing] : outgoing_.keys)
        if (const auto found = values_.find(key); found != values_.end()) outgoing_.values[key] = found->second;
    shelf_->start([this](const Shelf::Problem& problem) { finishJob(problem.empty() ? writeOutgoing() : problem); });
    settle(false);
}

bool SaveStore::flush() {
    settle(true);
    worthTrying_ = true;
    commit();
    settle(true);
    return changed_.empty();
}

/// Takes the outcome of the last job, if that is done. What it failed to write goes with the next change.
bool SaveStore::settle(bool wait) {
    if (shelf_ && !shelf_->done(wait)) return false;
    for (const auto& [key, nothing] : outgoing_.keys) changed_[key];
    outgoing_.keys.clear();
    outgoing_.values.clear();
    for (const std::string& message : std::exchange(news_, {})) report(message);
    return true;
}

void SaveStore::finishJob(const Shelf::Problem& problem) {
    if (problem.empty())
        outgoing_.keys.clear();
    else if (shelf_)
        news_.push_back("cannot write the save \"" + shelf_->place() + "\": " + problem);
}

Shelf::Problem SaveStore::writeOutgoing() {
    const Shelf& shelf = *shelf_;         // NOLINT(bugprone-unchecked-optional-access): it runs this
    if (!unread_.empty()) return unread_; // the game began afresh, and must not put that over what it never saw
    std::optional<std::string> file;
    if (Shelf::Problem problem = shelf.read(file); !problem.empty()) return problem;

    SaveValues merged;
    if (const Unsealed found = file ? readSave(*file, merged) : Unsealed(); !found.problem.empty()) {
        if (found.newer) return found.problem;
        std::string where;
        if (Shelf::Problem problem = shelf.setAside(where); !problem.empty()) return problem;
        news_.push_back("the damaged save is kept as \"" + where + "\"");
        file.reset();
    }
    if (!file && lastKnown_) readSave(*lastKnown_, merged); // the changes alone would be half of a save
    for (const auto& [key, nothing] : outgoing_.keys) merged.erase(key);
    for (const auto& [key, value] : outgoing_.values) merged[key] = value;
    return shelf.write(lastKnown_.emplace(writeSave(merged)));
}

} // namespace limner
