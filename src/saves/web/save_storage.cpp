// A save in localStorage, which has no lock between tabs. Each key is an item of its own, so that no tab ever writes
// back a key that it has only read. docs/saves.md has the layout, and the other side is js/host/storage.ts.
#include "save_storage.hpp"

#include "escapes.hpp"
#include "hash.hpp"
#include "strings.hpp"
#include "web/host.hpp"

#include <cstring>
#include <set>
#include <utility>

namespace limner {
namespace host {

LIMNER_IMPORT(pagePath) int pagePath();
LIMNER_IMPORT(formerPageName) int formerPageName();
/// Gives a handle for the items whose names start with `place`. The rest of such a name is its suffix.
LIMNER_IMPORT(openItems) int openItems(const char* place, std::size_t size);
/// These two return 0 for no item and a negative size for an error. Otherwise they reply with one byte and then the
/// answer.
LIMNER_IMPORT(readItem) int readItem(int items, const char* suffix, std::size_t size);
/// The next suffix that another tab has written to. The empty suffix, which always comes first, is followed by every
/// key's.
LIMNER_IMPORT(nextChangedItem) int nextChangedItem(int items);
/// Null `bytes` stage a removal.
LIMNER_IMPORT(stageItem)
void stageItem(int items, const char* suffix, std::size_t size, const char* bytes, std::size_t count);
/// Writes all staged items, or none of them if the browser refuses.
LIMNER_IMPORT(writeStagedItems) int writeStagedItems(int items);

} // namespace host

namespace {

/// The header item has no suffix and holds a save file. Its values apply only to keys that have no item, and the next
/// write moves them into items.
constexpr std::string_view headerSuffix;
constexpr char keyMark = ':';

constexpr std::size_t itemChecksumSize = 8;

/// An item's checksum. It hashes eight bytes at a time, and is ASCII, which browsers store fastest.
std::string checksumOf(std::string_view value) {
    std::uint64_t hash = value.size();
    for (std::size_t at = 0; at < value.size(); at += sizeof hash) {
        std::uint64_t word = 0;
        if (value.size() - at >= sizeof word)
            std::memcpy(&word, value.data() + at, sizeof word);
        else
            std::memcpy(&word, value.data() + at, value.size() - at);
        hash = hashWith(hash, word);
    }
    std::string checksum;
    for (int shift = 24; shift >= 0; shift -= 8) checksum += hexOf(static_cast<unsigned char>(hash >> shift));
    return checksum;
}

/// Gives nothing if the item is damaged.
std::optional<std::string> valueOf(std::string_view item) {
    const std::string_view value = item.substr(0, item.size() - std::min(item.size(), itemChecksumSize));
    return item.substr(value.size()) == checksumOf(value) ? std::optional<std::string>(value) : std::nullopt;
}

class SaveItems final : public SaveStorage {
public:
    explicit SaveItems(std::string_view id)
        : place_("limner/" + std::string(id) + "/save"), items_(host::openItems(place_.data(), place_.size())) {}

    const std::string& place() const override { return place_; }

    Reading read() override {
        Reading reading;
        std::optional<std::string> suffix = take(host::nextChangedItem(items_));
        if (suffix) {
            const std::optional<std::string> header = get(headerSuffix);
            SaveValues inHeader;
            if (header) reading.problem = readSave(*header, inHeader).problem;
            const bool isValid = header && reading.problem.empty();
            bool isAll = false;
            for (; suffix; suffix = take(host::nextChangedItem(items_))) {
                if (*suffix == headerSuffix)
                    isAll = true;
                else
                    readKey(suffix->substr(1), isValid, reading);
            }
            reading.complete = isAll && isValid && reading.problem.empty();
            if (isAll)
                for (auto& [key, value] : inHeader) reading.changes.try_emplace(key, std::move(value));
            reading.found = header || !reading.changes.empty();
        }
        if (!error_.empty()) return {.denied = true, .problem = std::exchange(error_, {})};
        return reading;
    }

    void startWrite(const SaveChanges& changes, const SaveValues& all) override {
        outcome_ = {};
        const std::optional<std::string> header = get(headerSuffix);
        SaveValues unlisted;
        const CheckedFile found = header ? readSave(*header, unlisted) : CheckedFile();
        outcome_.problem = found.newer ? found.problem : std::exchange(error_, {});
        if (!outcome_.problem.empty()) return;

        lastAside_ = 0;
        if (header && !found.problem.empty()) setAside(*header);
        const bool isLost = !header || !found.problem.empty();
        if (isLost) unlisted = all;
        for (const auto& [key, value] : unlisted) repair(key, &value);
        for (const std::string& key : damaged_) {
            const auto known = all.find(key);
            if (!unlisted.contains(key)) repair(key, known == all.end() ? nullptr : &known->second);
        }
        for (const auto& [key, value] : changes) stageKey(key, value ? &*value : nullptr);
        if (isLost || !unlisted.empty()) stage(headerSuffix, writeSave({}));

        take(host::writeStagedItems(items_));
        if (error_.empty())
            damaged_.clear();
        else
            outcome_ = {std::exchange(error_, {}), {}};
    }

    std::optional<Outcome> finishWrite(bool /*wait*/) override { return outcome_; }

private:
    std::optional<std::string> take(int size) {
        if (size < 0) error_ = host::takeReply(-size);
        return size > 0 ? std::optional(host::takeReply(size).erase(0, 1)) : std::nullopt;
    }

    std::optional<std::string> get(std::string_view suffix) {
        return take(host::readItem(items_, suffix.data(), suffix.size()));
    }

    void stage(std::string_view suffix, std::string_view item) const {
        host::stageItem(items_, suffix.data(), suffix.size(), item.data(), item.size());
    }

    void stageKey(const std::string& key, const std::string* value) const {
        stage(keyMark + key, value ? std::string_view(*value + checksumOf(*value)) : std::string_view());
    }

    /// If the header is missing or damaged, a missing item was lost with the rest of the save, and not removed by the
    /// game.
    void readKey(const std::string& key, bool headerIsValid, Reading& reading) {
        const std::optional<std::string> item = get(keyMark + key);
        std::optional<std::string> value = item ? valueOf(*item) : std::nullopt;
        if (item && !value) {
            damaged_.insert(key);
            if (reading.problem.empty()) reading.problem = "its value of " + inQuotes(key) + " is damaged";
        } else if (value || headerIsValid) {
            reading.changes[key] = std::move(value);
        }
    }

    /// Stages `value` for a key, unless the key has a valid item.
    void repair(const std::string& key, const std::string* value) {
        const std::optional<std::string> item = get(keyMark + key);
        if (item && valueOf(*item)) return;
        if (item) setAside(*item);
        stageKey(key, value);
    }

    void setAside(const std::string& item) {
        std::string suffix;
        while (suffix.empty() || get(suffix)) suffix = ".damaged-" + std::to_string(++lastAside_);
        stage(suffix, item);
        outcome_.setAside.push_back(place_ + suffix);
    }

    std::string place_;
    int items_;
    std::string error_; // the browser's last error, until it is returned
    std::set<std::string, std::less<>> damaged_;
    int lastAside_ = 0;
    Outcome outcome_;
};

} // namespace

std::unique_ptr<SaveStorage> SaveStorage::open(std::string_view id) {
    return std::make_unique<SaveItems>(id);
}

std::string SaveStorage::gameLocation() {
    return host::takeReply(host::pagePath());
}

std::string SaveStorage::formerGameName() {
    return host::takeReply(host::formerPageName());
}

} // namespace limner
