// Tile maps: Limn's, and those that Tiled saved.
#include "maps.hpp"

#include "frame.hpp"
#include "stage.hpp"

namespace limner::script {

/// Replies with a file, or refuses with the cause. One that has yet to arrive is refused, and the map is read again.
LIMNER_IMPORT(readFile) int readFetched(const char* path, std::size_t size);
/// One of a map's facts. A sign in place of the key starts on another part: see js/limn/tiled.ts.
LIMNER_IMPORT(describe) void describe(const char* key, std::size_t keySize, const char* text, std::size_t size);

namespace {

void tell(std::string_view key, std::string_view text = {}) {
    describe(key.data(), key.size(), text.data(), text.size());
}

void tellPart(std::string_view sign, std::string_view name, const Properties& properties) {
    tell(sign, name);
    for (const auto& [key, value] : properties.values) tell("." + key, value);
}

void tellMap(TileMap& map) {
    const Rect box = map.bounds();
    answer({box.x, box.y, box.width, box.height, map.tileWidth(), map.tileHeight()});
    tellPart("m", {}, map.properties);
    for (int n = 0; n < map.layerCount(); ++n) {
        tellPart("l", map[n].name, map[n].properties);
        for (const MapObject& object : map[n].objects) {
            answer({object.x, object.y, object.width, object.height, object.angle, 1.0 * object.id,
                    1.0 * (object.tile & ~tileFlags)});
            tellPart("o", object.name, object.properties);
            tell("t", object.type);
        }
    }
}

} // namespace

Files fetchedFiles() {
    return {[](const std::string& path) { return host::takeReplyOrThrow(readFetched(path.data(), path.size())); },
            [](const Image& image) -> std::optional<Point> {
                const Point size = painter().images().size(image);
                return painter().images().failed(image) || size.x == 0 ? std::nullopt : std::optional(size);
            }};
}

TileMap* openMap(const std::string& path) {
    auto* map = new TileMap(readTiledMap(world(), path, fetchedFiles()));
    tellMap(*map);
    return map;
}

LIMNER_EXPORT(newMap) TileMap* newMap(double tileWidth, double tileHeight) {
    return new TileMap(world(), {tileWidth, tileHeight});
}

/// It may throw.
LIMNER_EXPORT(readMap) TileMap* readMap(int path) {
    return openMap(host::takeReply(path));
}

LIMNER_EXPORT(freeMap) void freeMap(TileMap* map) {
    delete map;
}

/// `unseen` is for the cells whose tiles a script has taken as components.
LIMNER_EXPORT(setKind) void setKind(TileMap& map, TileId id, TileId unseen, const Component& like) {
    map.setKind(id, like);
    map.setKind(unseen, {Color::transparent(), like.solid});
}

LIMNER_EXPORT(setSolid) void setSolid(TileMap& map, TileId id, Solid solid) {
    map.setSolid(id, solid);
}

LIMNER_EXPORT(putTile) void putTile(TileMap& map, TileId id, int tx, int ty, int n) {
    map.add(id, tx, ty, n);
}

/// Without a layer, the uppermost.
LIMNER_EXPORT(tileAt) TileId tileAt(const TileMap& map, int tx, int ty, int n) {
    return map.idAt(tx, ty, n < 0 ? std::nullopt : std::optional(n));
}

LIMNER_EXPORT(cellAt) void cellAt(const TileMap& map, double x, double y) {
    const Cell cell = map.cellAt({x, y});
    answer({1.0 * cell.tx, 1.0 * cell.ty});
}

LIMNER_EXPORT(showLayer) void showLayer(TileMap& map, bool shown, int n) {
    map[n].shown = shown;
}

LIMNER_EXPORT(hideObject) void hideObject(TileMap& map, int id) {
    MapObject* object = map.object(id);
    if (!object) return;
    object->hidden = true;
    if (std::exchange(object->solid, Solid::No) != Solid::No) map.refreshObjects();
}

LIMNER_EXPORT(mapCrash) bool mapCrash(const TileMap& map, Component& c, TileId id) {
    const InWorld lent(c);
    return map.crashWith(c, id);
}

} // namespace limner::script
