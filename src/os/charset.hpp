#pragma once

#include <optional>
#include <string>

namespace limner::os {

/// `charset` is an IANA name, such as "windows-1252". Returns nothing if it is unknown, or the bytes are invalid in it.
std::optional<std::string> convertToUtf8(std::string bytes, const std::string& charset);

} // namespace limner::os
