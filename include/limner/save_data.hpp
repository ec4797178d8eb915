#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace limner {

class SaveStore;

/// Keys and values that outlast the game, in the user's data folder or the browser's storage. All that a frame changes
/// is written together as that frame ends, so a kill at any moment leaves the old save or the new.
///
///     if (score > display.save.number("best")) display.save.set("best", score);
class SaveData {
public:
    /// The most bytes that all keys and values may take.
    static constexpr std::size_t maxBytes = 2 << 20;

    /// For the engine's own use.
    explicit SaveData(SaveStore& store) : store_(store) {}
    SaveData(const SaveData&) = delete;
    SaveData& operator=(const SaveData&) = delete;

    bool has(std::string_view key) const;
    /// Reads text, or gives `fallback` if there is no such key. number() and flag() do the same. A value of another
    /// type is reported.
    std::string text(std::string_view key, std::string_view fallback = {}) const;
    double number(std::string_view key, double fallback = 0) const;
    bool flag(std::string_view key, bool fallback = false) const;
    /// Every key, in byte order.
    std::vector<std::string> keys() const;

    /// Stores text of any bytes, a finite number, or a boolean.
    void set(std::string_view key, std::string_view value);
    void set(std::string_view key, double value);
    void set(std::string_view key, std::same_as<bool> auto value) { set(key, value ? "true" : "false"); }
    void remove(std::string_view key);
    void clear();

    /// Writes now, and waits for the disk. False if that failed, which is reported too.
    bool flush();

private:
    SaveStore& store_;
};

} // namespace limner
