#pragma once

#include "map_reading.hpp"
#include "strings.hpp"
#include "tiled/document.hpp"
#include "tiled/property_reader.hpp"

#include <list>
#include <map>

namespace limner {

/// Reads one Tiled map, with the tilesets and templates that it names. Each step throws an Error that gives the cause.
class MapReader {
public:
    MapReader(World& world, const std::string& path, const Files& files) : world_(world), path_(path), files_(files) {}

    /// `project` is the file that holds its classes. If it is empty, a property of the map may name one.
    TileMap read(const Node& root, std::string project);

private:
    /// What a group passes on to the layers in it.
    struct Inherited {
        MapLayer effects;
        std::optional<int> layer;
    };
    struct Tileset {
        std::string file;
        TileId first = 0;
        /// A tileset may have grown into the next one's ids since the map was saved. Its tiles past `capacity` get ids
        /// from `overflowStart` on, which only animations and templates can refer to.
        TileId capacity = 0;
        TileId overflowStart = 0;
        std::optional<Point> anchor; // of its tiles as objects, from (0, 0) to (1, 1)
        Point offset;
        std::optional<Point> isometricGrid;

        TileId idOf(TileId localId) const {
            return localId < capacity ? first + localId : overflowStart + (localId - capacity);
        }
    };
    struct Template {
        std::string file;
        Node object;
        TileId tile = 0;
    };

    // map_reader.cpp
    void readProject(const Node& map, std::string file);
    void readLayers(const Node& parent, const Inherited& inherited);
    void readTiles(const Node& layer, TileStore::Layer& to);
    /// Returns `gid`, or 0 if no tileset has it. Tiled keeps such ids when tiles are deleted, so they are only
    /// reported.
    TileId checkedId(TileId gid, const Node& user, const std::optional<Cell>& cell = {});
    Image imageOf(const Node& image, const std::string& file) const;
    void readProperties(const Node& owner, const std::string& file, Properties& to);
    /// Those of a map's or a layer's class, and its own.
    Properties propertiesOf(const Node& owner);
    /// Parses another file and passes it to `read`. Errors are prefixed with the file's name.
    void readReferenced(const std::string& file, std::string_view kind, const std::function<void(const Node&)>& read) {
        try {
            const std::string bytes = files_.read(file);
            budget_.countMemory(bytes.size());
            read(parseTiled(bytes, kind));
        } catch (const Error& error) {
            throw Error("its " + std::string(kind) + " " + inQuotes(file) + ": " + error.what());
        }
    }

    // tilesets.cpp
    void readTilesets(const Node& map);
    const Tileset& addTileset(const Node& reference, const std::string& file, TileId first, TileId capacity);
    void readTileset(const Node& node, const std::string& file, Tileset& set);
    void readTile(const Node& tile, const std::string& file, const Tileset& set, TileKind& kind);
    void setKind(TileId id, TileKind kind, const Node& tileset, const Tileset& set);
    const Tileset& tilesetOf(TileId id) const;

    // objects.cpp
    void readObjects(const Node& group, MapLayer& to);
    MapObject readObject(const Node& node, const std::string& file, const Transform& projection);
    const Template& templateOf(const Node& object, const std::string& file);
    void placeTile(MapObject& object, Point& corner) const;
    void readText(const Node& text, MapObject& object) const;

    World& world_;
    const std::string& path_;
    const Files& files_;
    TileMap map_;
    std::list<Tileset> tilesets_;
    std::map<TileId, const Tileset*> tilesetsById_; // by the first id of each run
    std::map<std::string, Template> templates_;
    TileId gidEnd_ = 1; // the map's own ids are below this
    TileId nextFree_ = 1;
    bool reportedUnknown_ = false;
    MapBudget budget_;
    PropertyReader properties_{budget_};
    std::map<TileId, Properties> withoutClass_; // a tile's own properties, where its class adds to them
};

/// From an isometric map's own units, which are a tile's height each way, to pixels.
Transform isometricProjection(Point tileSize, int rows);

} // namespace limner
