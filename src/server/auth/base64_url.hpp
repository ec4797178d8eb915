#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace limner::net {

/// Text as OpenSSL takes it.
inline const unsigned char* bytesIn(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

/// Nothing unless the text is the canonical encoding of its bytes, with no padding.
std::optional<std::string> fromBase64Url(std::string_view encoded);

} // namespace limner::net
