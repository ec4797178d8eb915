#pragma once

#include <limner/map_layer.hpp>

#include <cstdint>
#include <functional>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace limner {

class TileStore;

/// Finds a map's objects by id or name. A game changes a layer's `objects` without notice, so each answer is checked,
/// and a miss first looks for layers whose lists have changed. A map that is never asked builds nothing.
class ObjectIndex {
public:
    MapObject* find(TileStore& store, int id);
    /// By name or iid. A miss searches every object, since any may have been renamed.
    MapObject* find(TileStore& store, std::string_view name);
    void clear();

private:
    /// A layer's number, and an index into its objects.
    using Place = std::pair<std::uint32_t, std::uint32_t>;
    /// How much of a layer is listed.
    struct Listed {
        std::size_t count = 0;
        int lastId = 0;
    };

    static std::uint64_t keyOf(int id) { return static_cast<std::uint32_t>(id); }
    static std::uint64_t keyOf(std::string_view name) { return std::hash<std::string_view>()(name) | 1ULL << 63; }
    /// The object that is now where that key was listed, or null.
    MapObject* listedAt(TileStore& store, std::uint64_t key) const;
    /// Lists the objects that were added since the last call. Any other change to a layer's list starts it again.
    void update(TileStore& store);

    std::unordered_map<std::uint64_t, Place> places_;
    std::vector<Listed> layers_;
};

} // namespace limner
