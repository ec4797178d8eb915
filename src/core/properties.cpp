#include <limner/properties.hpp>

#include "strings.hpp"

#include <limner/report.hpp>

namespace limner {
namespace {

template <class T, class Parse>
T valueOf(const Properties& properties, std::string_view name, T fallback, const char* expected, Parse parse) {
    const auto found = properties.values.find(name);
    if (found == properties.values.end() || found->second.empty()) return fallback;
    if (const std::optional<T> value = parse(trimmed(found->second))) return *value;
    report("the property " + inQuotes(name) + " is " + inQuotes(found->second) + "; expected " + expected);
    return fallback;
}

} // namespace

std::string Properties::text(std::string_view name, std::string_view fallback) const {
    const auto found = values.find(name);
    return std::string(found == values.end() ? fallback : found->second);
}

double Properties::number(std::string_view name, double fallback) const {
    return valueOf(*this, name, fallback, "a number", parseNumber);
}

bool Properties::flag(std::string_view name, bool fallback) const {
    return valueOf(*this, name, fallback, "true or false", parseFlag);
}

Color Properties::color(std::string_view name, Color fallback) const {
    return valueOf(*this, name, fallback, "a colour", Color::parse);
}

} // namespace limner
