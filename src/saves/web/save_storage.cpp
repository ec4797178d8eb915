// A save in localStorage, which has no lock between tabs. Each key is an item of its own, so that no tab ever writes
// back a key that it has only read. docs/saves.md has the layout, and the other side is js/host/storage.ts.
#include "save_storage.hpp"

#include "escapes.hpp"
#include "hash.hpp"
#include "web/host.hpp"
#include "words.hpp"

#include <cstring>
#include <set>
#include <utility>

namespace limner {
namespace host {

LIMNER_IMPORT(pagePath) int pagePath();
LIMNER_IMPORT(formerPageName) int formerPageName();
/// Gives a handle for the items whose names start with `place`. The rest of such a name is its suffix.
LIMNER_IMPORT(openItems) int openItems(const char* place, std::size_t size);
/// These two give 0 for none, less than 0 for a refusal, and otherwise reply with one byte and then the answer.
LIMNER_IMPORT(readItem) int readItem(int items, const char* suffix, std::size_t size);
/// A suffix that another tab has written to. After the empty one, which is also the very first, come all the keys'.
LIMNER_IMPORT(nextChangedItem) int nextChangedItem(int items);
/// Null `bytes` stage a removal.
LIMNER_IMPORT(stageItem)
void stageItem(int items, const char* suffix, std::size_t size, const char* bytes, std::size_t count);
/// Writes all that is staged or, with a refusal, none of it.
LIMNER_IMPORT(writeStagedItems) int writeStagedItems(int items);

} // namespace host

namespace {

/// The item with no suffix is a save file. Its values count only for keys with no item, and a write moves them out.
constexpr std::string_view headSuffix;
constexpr char keyMark = ':';

constexpr std::size_t itemSealSize = 8;

/// It takes eight bytes at a time, where a file's checksum takes one, and is ASCII, which a browser stores fastest.
std::string sealOf(std::string_view value) {
    std::uint64_t hash = value.size();
    for (std::size_t at = 0; at < value.size(); at += sizeof hash) {
        std::uint64_t word = 0;
        if (value.size() - at >= sizeof word)
            std::memcpy(&word, value.data() + at, sizeof word);
        else
            std::memcpy(&word, value.data() + at, value.size() - at);
        hash = hashWith(hash, word);
    }
    std::string seal;
    for (int shift = 24; shift >= 0; shift -= 8) seal += hexOf(static_cast<unsigned char>(hash >> shift));
    return seal;
}

/// Gives nothing if the item is damaged.
std::optional<std::string> valueOf(std::string_view item) {
    const std::string_view value = item.substr(0, item.size() - std::min(item.size(), itemSealSize));
    return item.substr(value.size()) == sealOf(value) ? std::optional<std::string>(value) : std::nullopt;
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
            const std::optional<std::string> head = get(headSuffix);
            SaveValues inHead;
            if (head) reading.problem = readSave(*head, inHead).problem;
            const bool isSound = head && reading.problem.empty();
            bool isAll = false;
            for (; suffix; suffix = take(host::nextChangedItem(items_))) {
                if (*suffix == headSuffix)
                    isAll = true;
                else
                    readKey(suffix->substr(1), isSound, reading);
            }
            reading.complete = isAll && isSound && reading.problem.empty();
            if (isAll)
                for (auto& [key, value] : inHead) reading.changes.try_emplace(key, std::move(value));
            reading.found = head || !reading.changes.empty();
        }
        if (!refusal_.empty()) return {.denied = true, .problem = std::exchange(refusal_, {})};
        return reading;
    }

    void startWrite(const SaveChanges& changes, const SaveValues& all) override {
        outcome_ = {};
        const std::optional<std::string> head = get(headSuffix);
        SaveValues unlisted;
        const Unsealed found = head ? readSave(*head, unlisted) : Unsealed();
        outcome_.problem = found.newer ? found.problem : std::exchange(refusal_, {});
        if (!outcome_.problem.empty()) return;

        lastAside_ = 0;
        if (head && !found.problem.empty()) setAside(*head);
        const bool isLost = !head || !found.problem.empty();
        if (isLost) unlisted = all;
        for (const auto& [key, value] : unlisted) mend(key, &value);
        for (const std::string& key : damaged_) {
            const auto known = all.find(key);
            if (!unlisted.contains(key)) mend(key, known == all.end() ? nullptr : &known->second);
        }
        for (const auto& [key, value] : changes) stageKey(key, value ? &*value : nullptr);
        if (isLost || !unlisted.empty()) stage(headSuffix, writeSave({}));

        take(host::writeStagedItems(items_));
        if (refusal_.empty())
            damaged_.clear();
        else
            outcome_ = {std::exchange(refusal_, {}), {}};
    }

    std::optional<Outcome> finishWrite(bool /*wait*/) override { return outcome_; }

private:
    std::optional<std::string> take(int size) {
        if (size < 0) refusal_ = host::takeReply(-size);
        return size > 0 ? std::optional(host::takeReply(size).erase(0, 1)) : std::nullopt;
    }

    std::optional<std::string> get(std::string_view suffix) {
        return take(host::readItem(items_, suffix.data(), suffix.size()));
    }

    void stage(std::string_view suffix, std::string_view item) const {
        host::stageItem(items_, suffix.data(), suffix.size(), item.data(), item.size());
    }

    void stageKey(const std::string& key, const std::string* value) const {
        stage(keyMark + key, value ? std::string_view(*value + sealOf(*value)) : std::string_view());
    }

    /// Without a sound head, a missing item was lost with the rest of the save, and is no removal by the game.
    void readKey(const std::string& key, bool headIsSound, Reading& reading) {
        const std::optional<std::string> item = get(keyMark + key);
        std::optional<std::string> value = item ? valueOf(*item) : std::nullopt;
        if (item && !value) {
            damaged_.insert(key);
            if (reading.problem.empty()) reading.problem = "its value of " + inQuotes(key) + " is damaged";
        } else if (value || headIsSound) {
            reading.changes[key] = std::move(value);
        }
    }

    /// Gives a key that value, unless it has a sound item.
    void mend(const std::string& key, const std::string* value) {
        const std::optional<std::string> item = get(keyMark + key);
        if (item && valueOf(*item)) return;
        if (item) setAside(*item);
        stageKey(key, value);
    }

    void setAside(const std::string& item) {
        std::string suffix;
        while (suffix.empty() || get(suffix)) suffix = ".damaged-" + integerText(++lastAside_);
        stage(suffix, item);
        outcome_.setAside.push_back(place_ + suffix);
    }

    std::string place_;
    int items_;
    std::string refusal_; // the browser's last, until it is passed on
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
