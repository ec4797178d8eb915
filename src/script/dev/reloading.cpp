// Changed images and maps, for js/dev/reload.ts.
#include "frame.hpp"
#include "image_source.hpp"
#include "map_patch.hpp"
#include "maps.hpp"
#include "page_images.hpp"
#include "stage.hpp"
#include "world_state.hpp"

#include <map>

namespace limner::script {
namespace {

struct WatchedMap {
    std::string path;
    std::string files; // that it is made from, each with a NUL after it
    TileMap before;    // as those last had it
};

std::map<const TileMap*, WatchedMap>& watchedMaps() {
    static auto& all = *new std::map<const TileMap*, WatchedMap>;
    return all;
}

WatchedMap readAside(const std::string& path) {
    static World& aside = *new World;
    aside.internals().media = world().internals().media; // so that its text wraps as the game's does
    const Files plain = fetchedFiles();
    std::string files;
    const auto readNoting = [&](const std::string& file) {
        (files += file) += '\0';
        return plain.read(file);
    };
    const auto measureNoting = [&](const Image& image) {
        (files += image.source()->root().path) += '\0';
        return plain.imageSize(image);
    };
    TileMap map = readTiledMap(aside, path, {readNoting, measureNoting});
    return {path, std::move(files), std::move(map)};
}

/// Whether what a script was told of a map, and has in objects of its own, is still true. patchMap() sees to the rest.
bool isDescribedAlike(TileMap& a, TileMap& b) {
    if (a.bounds() != b.bounds() || a.properties.values != b.properties.values || a.layerCount() != b.layerCount())
        return false;
    for (int n = 0; n < a.layerCount(); ++n)
        if (a[n].properties.values != b[n].properties.values) return false;
    return true;
}

} // namespace

/// In place of readMap(). It may throw.
LIMNER_EXPORT(readWatchedMap) TileMap* readWatchedMap(int pathSize) {
    const std::string path = host::takeReply(pathSize);
    TileMap* map = openMap(path);
    watchedMaps().emplace(map, readAside(path));
    return map;
}

LIMNER_EXPORT(forgetMap) void forgetMap(const TileMap* map) {
    watchedMaps().erase(map);
}

/// Gives the address of a map, or null past the last, and answers with its files, its own first.
LIMNER_EXPORT(watchedMap) const TileMap* watchedMap(std::size_t index) {
    if (index >= watchedMaps().size()) return nullptr;
    const auto& [map, watch] = *std::next(watchedMaps().begin(), static_cast<std::ptrdiff_t>(index));
    answerBytes(watch.files);
    return map;
}

/// False if it cannot be changed in place. The map may have been ended. It may throw.
LIMNER_EXPORT(reloadMap) bool reloadMap(TileMap* map) {
    const auto found = watchedMaps().find(map);
    if (found == watchedMaps().end()) return true;
    WatchedMap& watch = found->second;
    WatchedMap now = readAside(watch.path);
    if (!isDescribedAlike(watch.before, now.before) || !patchMap(*map, watch.before, now.before)) return false;
    watch = std::move(now);
    return true;
}

LIMNER_EXPORT(forgetPictures) void forgetPictures() {
    pageImages().forgetPlaces();
    painter().images().forgetEntries();
}

} // namespace limner::script
