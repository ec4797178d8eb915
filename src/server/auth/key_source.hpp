#pragma once

#include "outbound/http_get.hpp"

#include <limner/net/server.hpp>

#include <optional>

namespace limner::net {

/// Where a server's keys come from: a file, a URL, or text that never changes.
class KeySource {
public:
    /// From --jwt-key, or else LIMNER_JWT_KEY. Nothing if neither is set. Throws an Error if the setting is malformed.
    static std::optional<KeySource> configuredBy(const ServerOptions& options);
    static KeySource ofText(std::string text);

    bool isUrl() const { return url_.has_value(); }
    /// False for text, and for a pipe, which can be read only once.
    bool canChange() const { return isUrl() || isRegularFile_; }
    /// Blocks until it has the keys' text, or `stop` is requested. Throws an Error that gives the cause.
    HttpDocument read(const std::stop_token& stop = {}) const;

private:
    std::string text_;
    std::string path_;
    bool isRegularFile_ = false;
    std::optional<HttpUrl> url_;
};

/// Removes what an editor or a shell adds to text. A binary key is left as it is.
std::string cleanKey(std::string key);

} // namespace limner::net
