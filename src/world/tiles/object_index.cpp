#include "tiles/object_index.hpp"

#include "tiles/tile_store.hpp"

#include <algorithm>

namespace limner {

void ObjectIndex::clear() {
    places_.clear();
    layers_.clear();
}

MapObject* ObjectIndex::listedAt(TileStore& store, std::uint64_t key) const {
    const auto found = places_.find(key);
    if (found == places_.end()) return nullptr;
    std::vector<MapObject>& objects = store.layers[found->second.first].objects;
    return found->second.second < objects.size() ? &objects[found->second.second] : nullptr;
}

void ObjectIndex::update(TileStore& store) {
    for (std::size_t n = 0; n < layers_.size(); ++n) {
        const auto [count, lastId] = layers_[n];
        const std::vector<MapObject>& objects = store.layers[n].objects;
        if (count > objects.size() || (count > 0 && objects[count - 1].id != lastId)) clear();
    }
    layers_.resize(store.layers.size());
    for (std::uint32_t n = 0; n < layers_.size(); ++n) {
        const std::vector<MapObject>& objects = store.layers[n].objects;
        for (Listed& listed = layers_[n]; listed.count < objects.size(); ++listed.count) {
            const MapObject& object = objects[listed.count];
            const Place place{n, static_cast<std::uint32_t>(listed.count)};
            for (const std::uint64_t key : {keyOf(object.id), keyOf(object.name), keyOf(object.iid)}) {
                Place& first = places_.try_emplace(key, place).first->second;
                first = std::min(first, place);
            }
            listed.lastId = object.id;
        }
    }
}

MapObject* ObjectIndex::find(TileStore& store, int id) {
    MapObject* found = listedAt(store, keyOf(id));
    if (found && found->id == id) return found;
    if (places_.contains(keyOf(id))) clear(); // it has moved or gone
    update(store);
    found = listedAt(store, keyOf(id));
    return found && found->id == id ? found : nullptr;
}

MapObject* ObjectIndex::find(TileStore& store, std::string_view name) {
    const auto matches = [&](const MapObject& object) {
        return object.name == name || (!name.empty() && object.iid == name);
    };
    update(store);
    if (MapObject* found = listedAt(store, keyOf(name)); found && matches(*found)) return found;
    for (MapLayer& layer : store.layers)
        if (const auto found = std::find_if(layer.objects.begin(), layer.objects.end(), matches);
            found != layer.objects.end())
            return &*found;
    return nullptr;
}

} // namespace limner
