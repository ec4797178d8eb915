// A game's files are those that js/page/assets.ts fetched before main() began.
#include "game_files.hpp"

#include "web/host.hpp"

namespace limner {
namespace host {

LIMNER_IMPORT(locateAsset) int locateAsset(const char* path, std::size_t size);
LIMNER_IMPORT(readAsset) int readAsset(const char* path, std::size_t size);

} // namespace host

std::string locateFile(const std::string& path) {
    return host::takeReplyOrThrow(host::locateAsset(path.data(), path.size()));
}

std::string fullPath(const std::string& path) {
    return locateFile(path);
}

std::string readFile(const std::string& path) {
    return host::takeReplyOrThrow(host::readAsset(path.data(), path.size()));
}

} // namespace limner
