#pragma once

#include <filesystem>
#include <string_view>

namespace limner::net {

/// By its extension.
std::string_view mediaType(const std::filesystem::path& file);
/// False for a type that is compressed already, or unknown.
bool isCompressible(std::string_view type);

} // namespace limner::net
