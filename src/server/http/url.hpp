#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace limner::net {

/// Nothing if a % is not followed by two hexadecimal digits.
std::optional<std::string> percentDecoded(std::string_view text);
/// A parameter's value, or else empty, as a browser's URLSearchParams reads it: + is a space, and a stray % stays.
std::string queryValue(std::string_view query, std::string_view name);

} // namespace limner::net
