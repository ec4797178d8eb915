#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace limner::net {

/// The sites whose pages may use the server, for --origins.
class Origins {
public:
    /// Such as "https://example.com, https://*.example.net". An empty list allows all. Throws an Error that names what
    /// is not an origin.
    explicit Origins(std::string_view list = {});

    /// Takes a request's Origin and Host. A program that is no browser sends no Origin, and is allowed, as is a page
    /// from this server.
    bool allow(std::string_view origin, std::string_view host) const;

private:
    std::vector<std::string> patterns_; // as a browser writes them, but for a "*" after the scheme
};

} // namespace limner::net
