#include "map_reading.hpp"

#include "strings.hpp"

namespace limner {

void MapBudget::countMemory(std::size_t bytes) {
    bytes_ += bytes;
    if (bytes_ > std::size_t{1} << 30) throw Error("takes more than the limit of 1 GB of memory");
}

void MapBudget::countMemory(const Properties& properties) {
    constexpr std::size_t overhead = 100;
    for (const auto& [name, value] : properties.values) countMemory(name.size() + value.size() + overhead);
    for (const auto& [name, kind] : properties.kinds) countMemory(name.size() + overhead);
}

void MapBudget::countCells(std::uint64_t cells) {
    cells_ += cells;
    if (cells_ > 1 << 27) throw Error("takes the map past the limit of 134217728 cells in all its layers");
}

TileStore::Layer& addLayer(TileMap& map) {
    if (map.layerCount() == 10'000) throw Error("it has more than the limit of 10000 layers");
    return map.internals().layers.emplace_back();
}

void listSolidObjects(TileMap& map) {
    if (!map.internals().listWalls())
        throw Error("its solid objects have more than the limit of 1000000 convex pieces");
}

std::optional<Solid> solidityOf(const Properties& properties) {
    if (properties.flag("oneWay")) return Solid::OneWay;
    if (!properties.has("solid")) return std::nullopt;
    return properties.flag("solid") ? Solid::Block : Solid::No;
}

void setProperty(Properties& to, const std::string& name, std::string value, Properties::Kind kind) {
    to.values[name] = std::move(value);
    if (kind != Properties::Kind::Text)
        to.kinds[name] = kind;
    else
        to.kinds.erase(name); // what this overrides may have had another type
}

} // namespace limner
