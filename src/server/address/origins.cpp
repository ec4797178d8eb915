#include "address/origins.hpp"

#include "native/url.hpp"
#include "strings.hpp"

#include <algorithm>

namespace limner::net {
namespace {

/// Normalises an origin as browsers do (RFC 6454): lower case, no trailing slash, and no default port.
std::string patternOf(std::string_view given) {
    std::string text(given);
    std::transform(text.begin(), text.end(), text.begin(), lowerCase);
    if (text == "null") return text; // that of a page from disk, or in a sandboxed frame
    std::optional<Url> url = Url::parse(text);
    if (url && url->host.starts_with("*.")) url->host.erase(0, 2); // the wildcard stays in the authority
    if (!url || !url->hasUsableHost() || url->hasUserInfo || url->target() != "/" || url->hasFragment)
        throw Error("--origins has " + inQuotes(given) +
                    "; expected a scheme and an ASCII host with no path, such as https://example.com");
    if (url->scheme == "https" ? url->port == 443 : url->scheme == "http" && url->port == 80)
        url->authority.resize(url->authority.rfind(':'));
    return url->scheme + "://" + url->authority;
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
    if (schemeEnd != std::string_view::npos && equalsIgnoreCase(origin.substr(schemeEnd + 3), host)) return true;
    return std::any_of(patterns_.begin(), patterns_.end(),
                       [&](const std::string& each) { return matches(each, origin); });
}

} // namespace limner::net
