#pragma once

#include <string>
#include <string_view>

namespace limner::net {

/// A parameter's value, or else empty, as a browser's URLSearchParams reads it: + is a space, and a stray % stays.
std::string queryValue(std::string_view query, std::string_view name);

} // namespace limner::net
