#include "address/origins.hpp"

#include "words.hpp"

#include <algorithm>

namespace limner::net {
namespace {

/// As RFC 6454 has a browser write it: in lower case, with no last slash, and without the scheme's usual port.
std::string patternOf(std::string_view given) {
    std::string text(given);
    std::transform(text.begin(), text.end(), text.begin(), lowerCase);
    if (text == "null") return text; // that of a page from disk, or in a sandboxed frame
    if (text.ends_with('/')) text.pop_back();
    if (text.starts_with("https:") ? text.ends_with(":443") : text.starts_with("http:") && text.ends_with(":80"))
        text.resize(text.rfind(':'));

    const std::size_t schemeEnd = text.find("://");
    std::string_view host = schemeEnd == std::string::npos ? "" : std::string_view(text).substr(schemeEnd + 3);
    if (host.starts_with("*.")) host.remove_prefix(2);
    if (schemeEnd == 0 || host.empty() ||
        host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-._:[]") != std::string_view::npos)
        throw Error("--origins has " + inQuotes(given) +
                    "; expected a scheme and an ASCII host with no path, such as https://example.com");
    return text;
}

bool matches(std::string_view pattern, std::string_view origin) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return origin == pattern;
    return origin.starts_with(pattern.substr(0, star)) && origin.ends_with(pattern.substr(star + 1));
}

} // namespace

Origins::Origins(std::string_view list) {
    while (!list.empty()) patterns_.push_back(patternOf(trimmed(takeUntil(list, ","))));
}

bool Origins::allow(std::string_view origin, std::string_view host) const {
    if (patterns_.empty() || origin.empty()) return true;
    const std::size_t schemeEnd = origin.find("://");
    if (schemeEnd != std::string_view::npos && sameWord(origin.substr(schemeEnd + 3), host)) return true;
    return std::any_of(patterns_.begin(), patterns_.end(),
                       [&](const std::string& each) { return matches(each, origin); });
}

} // namespace limner::net
