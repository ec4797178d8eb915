#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace limner {

/// An address in a page.
struct Reference {
    enum class Kind : std::uint8_t { File, Internet, NoFile };

    explicit Reference(std::string_view written);

    std::string address;
    Kind kind = Kind::File;
    std::string path; ///< From the page's folder.
};

/// A <script src>.
struct ScriptTag {
    Reference source;
    std::size_t offset = 0; ///< Of its "<".
    unsigned line = 0;
};

/// In the order of their offsets. `html` is UTF-8.
std::vector<ScriptTag> scriptTagsIn(std::string_view html);

/// The engine's scripts, which a page finds beside itself though they are not in its project.
inline constexpr std::array engineScripts{"limner.js", "limner-net.js", "limner.mjs", "limner-net.mjs"};

/// The installed script that takes the place of one with this name, wherever it is. Empty for any other.
std::string_view engineScriptFor(const std::filesystem::path& path);

/// Whether a file is a copy of one of the engine's scripts or modules, by its name.
bool isEngineFile(const std::filesystem::path& path);

/// What to tell the author of a script that a page names and players are not given.
std::string missingScript(const Reference& script);

} // namespace limner
