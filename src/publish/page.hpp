#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace limner {

/// A URL in a page, read as leniently as a browser reads it.
struct PageUrl {
    enum class Kind : std::uint8_t { File, Internet, NoFile };

    explicit PageUrl(std::string_view written);

    std::string address;
    Kind kind = Kind::File;
    std::string path; ///< Decoded, and relative to the page's folder.
};

/// A <script>.
struct ScriptTag {
    PageUrl source;
    std::string type; ///< In lower case.
    std::string text;
    std::size_t offset = 0; ///< The offset of its "<".
    unsigned line = 0;
};

/// Returns them in source order. `html` is UTF-8.
std::vector<ScriptTag> scriptTagsIn(std::string_view html);

/// The engine's scripts, which are served beside a page although they are not in its project.
inline constexpr std::array engineScripts{"limner.js", "limner.mjs", "limner-engine.mjs"};

/// Whether the installed limner.js replaces a script with this file name, in any folder.
bool isClassicEngine(const std::filesystem::path& path);

/// Whether a file is a copy of one of the engine's scripts or modules, by its name.
bool isEngineFile(const std::filesystem::path& path);

/// For a script that Limner no longer has, the change that a game needs. Otherwise empty.
std::string_view upgradeStepFor(const std::filesystem::path& path);

/// The message for a script that a page loads but that is not published.
std::string missingScriptMessage(const PageUrl& script);
/// The message for a tag that gives TypeScript to the browser as it is.
std::string typeScriptTagMessage(const PageUrl& script);

/// By its extension.
bool isTypeScript(const std::filesystem::path& file);
/// The same, but not in assets/, where a ".ts" may be a video.
bool isTypeScriptSource(const std::filesystem::path& file);

} // namespace limner
