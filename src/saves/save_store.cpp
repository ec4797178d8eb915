#include "save_store.hpp"

#include "strings.hpp"

#include <limner/report.hpp>
#include <limner/save_data.hpp>

#include <utility>

namespace limner {
namespace {

SaveStorage::Reading readFirst(SaveStorage& storage) {
    SaveStorage::Reading reading = storage.read();
    if (!reading.problem.empty())
        report("cannot load the save \"" + storage.place() + "\": " + reading.problem +
               ". It is kept, and the game goes on without it");
    return reading;
}

} // namespace

SaveId SaveId::byDefault(std::string_view projectId, std::string_view title) {
    const std::string byLocation = '@' + SaveStorage::gameLocation();
    const std::string byTitle = title.empty() ? SaveStorage::formerGameName() : std::string(title);
    if (projectId.empty()) return {byLocation, {byTitle}};
    return {std::string(projectId), {byLocation, byTitle}};
}

SaveStore::SaveStore(SaveId id) : formerNames_(std::move(id.formerNames)), storage_(SaveStorage::open(id.name)) {}

void SaveStore::keepInMemory(SaveValues values) {
    storage_.reset();
    values_ = std::move(values);
    bytes_ = 0;
    for (const auto& [key, value] : values_) bytes_ += key.size() + value.size();
}

const SaveValues& SaveStore::values() {
    if (sandbox_) return *sandbox_;
    if (!storage_ || std::exchange(checkedInFrame_, inFrame_)) return values_;
    if (std::exchange(loaded_, true))
        refresh();
    else
        load();
    return values_;
}

void SaveStore::load() {
    SaveStorage::Reading reading = readFirst(*storage_);
    for (const std::string& name : formerNames_) {
        if (reading.found || reading.denied) break;
        reading = readFirst(*SaveStorage::open(name));
        copyUnwritten_ = writeDue_ = !reading.changes.empty();
    }
    if (reading.denied) denial_ = reading.problem;
    apply(std::move(reading));
    startWrite(); // writes a copied save, so that a game which only reads still migrates it
}

/// A save that has been damaged or removed changes no values. The next write puts it back.
void SaveStore::refresh() {
    if (!denial_.empty()) return;
    finishWrite(false);
    SaveStorage::Reading reading = storage_->read();
    if (!reading.complete && reading.changes.empty()) return;
    if (ignoresOthers_)
        outOfDate_ = true;
    else
        apply(std::move(reading));
}

/// This window's own changes are newer than anything that it reads.
void SaveStore::apply(SaveStorage::Reading reading) {
    if (reading.complete)
        for (const auto& [key, value] : values_) reading.changes.try_emplace(key);
    for (auto& [key, value] : reading.changes)
        if (!unwritten_.contains(key) && !(writing_ && writing_->contains(key))) assign(key, std::move(value));
}

void SaveStore::assign(const std::string& key, std::optional<std::string> value) {
    if (const auto old = values_.find(key); old != values_.end()) {
        bytes_ -= key.size() + old->second.size();
        values_.erase(old);
    }
    if (!value) return;
    bytes_ += key.size() + value->size();
    values_[key] = std::move(*value);
}

void SaveStore::change(std::string_view key, std::optional<std::string_view> value) {
    if (sandbox_) return value ? void((*sandbox_)[std::string(key)] = *value) : void(sandbox_->erase(std::string(key)));
    const auto old = values().find(key);
    const bool had = old != values_.end();
    if (!outOfDate_ && (had ? value == old->second : !value)) return;

    const std::size_t bytes =
        bytes_ - (had ? key.size() + old->second.size() : 0) + (value ? key.size() + value->size() : 0);
    if (bytes > SaveData::maxBytes && bytes > bytes_)
        return report("cannot save " + inQuotes(key) + ": the save would be larger than the limit of 2 MB");
    if (storage_) unwritten_.emplace(key);
    writeDue_ = true;
    assign(std::string(key), std::optional<std::string>(value));
}

void SaveStore::beginFrame() {
    inFrame_ = true;
    checkedInFrame_ = false;
}

void SaveStore::commit() {
    inFrame_ = checkedInFrame_ = false;
    if (finishWrite(false)) startWrite();
}

bool SaveStore::flush() {
    finishWrite(true);
    writeDue_ = true;
    startWrite();
    finishWrite(true);
    return unwritten_.empty() && !copyUnwritten_;
}

void SaveStore::startWrite() {
    if (!std::exchange(writeDue_, false) || (unwritten_.empty() && !copyUnwritten_)) return;
    // The save could not be read and the game started without it, so a write would destroy data.
    if (!denial_.empty()) return report("cannot write the save \"" + storage_->place() + "\": " + denial_);

    refresh();
    SaveChanges& changes = writing_.emplace();
    for (const std::string& key : std::exchange(unwritten_, {})) {
        const auto found = values_.find(key);
        changes[key] = found == values_.end() ? std::nullopt : std::optional(found->second);
    }
    storage_->startWrite(changes, values_);
    finishWrite(false);
}

/// Returns true if no write is in progress. Keys that failed to write are retried with the next change.
bool SaveStore::finishWrite(bool wait) {
    if (!writing_) return true;
    const std::optional<SaveStorage::Outcome> outcome = storage_->finishWrite(wait);
    if (!outcome) return false;
    if (outcome->problem.empty())
        copyUnwritten_ = false;
    else
        for (const auto& [key, value] : *writing_) unwritten_.insert(key);
    writing_.reset();

    for (const std::string& where : outcome->setAside) report("the damaged save is kept as \"" + where + "\"");
    if (!outcome->problem.empty()) report("cannot write the save \"" + storage_->place() + "\": " + outcome->problem);
    return true;
}

} // namespace limner
