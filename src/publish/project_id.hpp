// The id that keeps a game's saves apart from other games', whatever its title or address.
#pragma once

#include <filesystem>
#include <string>

namespace limner {

inline constexpr const char* projectIdFile = ".limner-id";

/// Empty if the folder has no such file, or if that is not one line of lower-case letters and digits.
std::string readProjectId(const std::filesystem::path& folder);

/// A page with <meta name="limner-id"> ahead of its scripts. It is unchanged if it has one, or if `id` is empty.
std::string withProjectId(std::string html, const std::string& id);

} // namespace limner
