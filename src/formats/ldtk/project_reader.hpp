#pragma once

#include "ldtk/document.hpp"
#include "map_reading.hpp"

#include <array>
#include <map>

namespace limner::ldtk {

/// Reads a level of an LDtk project, or a whole world, into a map. Each step throws an Error that gives the cause.
class ProjectReader {
public:
    ProjectReader(const MapPath& path, const Document& project, const Files& files);

    TileMap read(World& world);

private:
    /// A limit on positions, in pixels.
    static constexpr int far = 1'000'000'000;

    struct Tileset {
        const Node* node = nullptr;
        Image image; ///< None for LDtk's own icons, which are not part of a project.
        TileId first = 0;
        int columns = 0;
        int count = 0;
        int side = 0;
        bool hasKinds = false;
    };
    struct LayerDefinition {
        const Node* node = nullptr;
        TileId beforeFirst = 0;            ///< Added to an IntGrid's value, to give its id.
        int values = 0;                    ///< The highest.
        TileStore::Layer* layer = nullptr; ///< Once a level has had it.
    };
    /// One layer of one level.
    struct Instance {
        const Node& node;
        const LayerDefinition& definition;
        TileStore::Layer& layer;
        int gridSize;
        Point origin; ///< In the map's layer, whose offset is not included.
    };

    // project_reader.cpp
    void listLevels(const Node& world, std::string_view name);
    /// Marks the levels that the path asks for as loaded, and gives the first.
    const MapLevel& chooseLevels();
    void readLevels();
    void readLevel(const Document& document, const Node& level, const Rect& box);
    void readBackground(const Node& level, const Rect& box);
    void addLooseTile(TileStore::Layer& layer, const LooseTile& tile);
    /// Reports the first fault that leaves something out of the map.
    void reportOnce(const Node& node, const std::string& what);

    // definitions.cpp
    int chooseCellSize() const;
    void readDefinitions();
    void readIntGridValues(LayerDefinition& definition);
    /// The tileset whose uid is in that attribute, or null if there is no such attribute.
    Tileset* tilesetOf(const Node& user, std::string_view attribute);
    void addKindsOf(Tileset& set);
    /// The part of a tileset that an entity or a value shows, if it has an image.
    Image imageOf(const Node& tileRect);
    TileId reserveIds(std::int64_t count);
    void setKind(TileId id, TileKind kind);
    TileId addKind(TileKind kind);

    // layers.cpp
    void readLayer(const Document& document, const Node& node, const Rect& level);
    void readIntGrid(const Instance& instance);
    void readTiles(const Instance& instance, Tileset& set, std::span<const PlacedTile> tiles);

    // entities.cpp
    MapObject readEntity(const Node& entity, const Instance& instance);
    TileId tileOf(const Node& entity, const Node& tileRect, const Node& definition, Point pivot);
    /// A point field counts cells of `gridSize` from `origin`.
    Properties readFields(const Node& owner, Point origin, int gridSize);
    void addFieldValue(const Node& holder, const std::string& name, std::string_view type, Point origin, int gridSize,
                       Properties& to);

    const MapPath& path_;
    const Document& project_;
    const Node& definitions_;
    const Files& files_;
    TileMap map_;
    MapBudget budget_;
    int cellSize_ = 0;
    std::vector<const Node*> levelNodes_;                     // in step with the map's levels
    std::map<std::string_view, std::string_view> levelNames_; // by iid
    std::map<int, Tileset> tilesets_;                         // these three by uid
    std::map<int, LayerDefinition> layers_;
    std::map<int, const Node*> entities_;
    std::map<std::array<int, 8>, TileId> entityTiles_;
    TileId nextId_ = 1;
    int lastObjectId_ = 0;
    bool reported_ = false;
};

int uidOf(const Node& node, std::string_view attribute);
/// LDtk has no setting for collision, so it goes by names such as "Walls" and "one_way".
std::optional<Solid> solidityNamed(std::string_view name);

} // namespace limner::ldtk
