#include "http/engine_scripts.hpp"

#include "environment.hpp"

/// limner-config.cmake defines it in each program that links an installed limner::server.
extern "C" [[gnu::weak]] const char* limnerInstalledScripts();

namespace limner::net {

std::filesystem::path findEngineFolder() {
    namespace fs = std::filesystem;
    std::error_code ignored;
    const fs::path prefix = os::programPath().parent_path().parent_path();
    const bool isInBuild = exists(prefix / "CMakeCache.txt", ignored);
    const fs::path own = limnerInstalledScripts ? limnerInstalledScripts() : "";
    const fs::path exported = os::programPath().parent_path() / "share/limner";
    for (const fs::path& folder :
         {exported, prefix / "share/limner", own, isInBuild ? prefix.parent_path() / "web" : ""})
        if (!folder.empty() && exists(folder / "limner.js", ignored)) return folder;
    return {};
}

} // namespace limner::net
