#include <limner/save_data.hpp>

#include "save_store.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <cmath>

namespace limner {
namespace {

template <class Value>
Value savedAs(const SaveValues& values, std::string_view key, Value fallback,
              std::optional<Value> (*parse)(std::string_view), const char* expected) {
    const auto found = values.find(key);
    if (found == values.end()) return fallback;
    const std::string& text = found->second;
    const std::optional<Value> value = parse(text);
    if (!value) report("the saved " + inQuotes(key) + " is " + inQuotes(text) + "; expected " + expected);
    return value.value_or(fallback);
}

} // namespace

bool SaveData::has(std::string_view key) const {
    return store_.values().contains(key);
}

std::string SaveData::text(std::string_view key, std::string_view fallback) const {
    const SaveValues& values = store_.values();
    const auto found = values.find(key);
    return found == values.end() ? std::string(fallback) : found->second;
}

double SaveData::number(std::string_view key, double fallback) const {
    return savedAs(store_.values(), key, fallback, parseNumber, "a number");
}

bool SaveData::flag(std::string_view key, bool fallback) const {
    return savedAs(store_.values(), key, fallback, parseFlag, "true or false");
}

std::vector<std::string> SaveData::keys() const {
    std::vector<std::string> all;
    for (const auto& [key, value] : store_.values()) all.push_back(key);
    return all;
}

void SaveData::set(std::string_view key, std::string_view value) {
    store_.change(key, value);
}

void SaveData::set(std::string_view key, double value) {
    if (!std::isfinite(value)) return report("cannot save " + inQuotes(key) + ": it is NaN or infinite");
    set(key, numberText(value));
}

void SaveData::remove(std::string_view key) {
    store_.change(key, std::nullopt);
}

void SaveData::clear() {
    for (const std::string& key : keys()) remove(key);
}

bool SaveData::flush() {
    return store_.flush();
}

} // namespace limner
