#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace limner::net {

/// An absolute URL that has an authority, by RFC 3986. Its parts keep their % escapes.
struct Url {
    std::string scheme;      ///< In lower case.
    std::string authority;   ///< The host and any port, as they were written.
    std::string host;        ///< Without the brackets of an IPv6 address. It may be empty.
    std::optional<int> port; ///< 0 if the URL has a port that is not from 1 to 65535.
    std::string path;
    std::optional<std::string> query;
    bool hasUserInfo = false;
    bool hasFragment = false;

    static std::optional<Url> parse(std::string_view text);

    /// Whether the host is a plain name or an IP address, and any port is valid.
    bool hasUsableHost() const;
    /// The path and the query, as an HTTP request line has them.
    std::string target() const { return (path.empty() ? "/" : path) + (query ? '?' + *query : ""); }
};

/// Decodes % escapes. Returns nothing if a % is not followed by two hexadecimal digits.
std::optional<std::string> percentDecoded(std::string_view text);

} // namespace limner::net
