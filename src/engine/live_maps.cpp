#include "live_maps.hpp"

#include "game_files.hpp"
#include "image_source.hpp"
#include "live_files.hpp"
#include "map_patch.hpp"
#include "strings.hpp"
#include "tiles/tile_store.hpp"
#include "world_state.hpp"

#include <set>

namespace limner {

struct LiveMaps::Watch : std::enable_shared_from_this<Watch> {
    Watch(World& home, std::uint32_t mapId, std::string_view file, Files source)
        : world(home), id(mapId), path(file), files(std::move(source)) {
        aside.internals().media = home.internals().media; // so that its text wraps as the game's does
    }

    /// Null once the game has ended it.
    TileMap* map() const {
        for (Plane* plane : world.internals().planes.all())
            if (auto* each = dynamic_cast<TileMap*>(plane); each && std::as_const(*each).internals().watchId == id)
                return each;
        return nullptr;
    }

    void dependOn(const std::string& file) {
        if (watched.insert(file).second) onFileChange(file, weak_from_this(), [this] { return reload(); });
    }

    TileMap read() {
        const auto readNoting = [&](const std::string& file) {
            dependOn(file);
            return files.read(file);
        };
        const auto measureNoting = [&](const Image& image) {
            const auto size = files.imageSize(image); // first, so that the image is reloaded before the map
            dependOn(image.source()->root().path);
            return size;
        };
        return readTileMap(aside, path.located(), {readNoting, measureNoting});
    }

    bool reload() {
        TileMap* live = map();
        if (!live) return true;
        TileMap after = read();
        const bool inPlace = patchMap(*live, before, after);
        before = std::move(after);
        return inPlace;
    }

    World& world;
    std::uint32_t id;
    MapPath path;
    Files files;
    std::set<std::string> watched;
    World aside;
    TileMap before; // as its file last had it
};

void LiveMaps::watch(World& world, TileMap& map, std::string_view path, Files files) {
    std::erase_if(watches_, [](const std::shared_ptr<Watch>& old) { return !old->map(); });
    map.internals().watchId = ++lastId_;
    Watch& watch = *watches_.emplace_back(std::make_shared<Watch>(world, lastId_, path, std::move(files)));
    watch.dependOn(watchFile(watch.path.file)); // even if it is not there yet
    try {
        watch.before = watch.read();
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the game's own reading has reported it
    }
}

} // namespace limner
