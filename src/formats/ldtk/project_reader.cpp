// A project's worlds and levels.

#include "ldtk/project_reader.hpp"

#include "saturated.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <cmath>

namespace limner::ldtk {
namespace {

const Node& definitionsOf(const Node& project) {
    if (project.name == "level")
        throw Error("it is one level of an LDtk project. Load it through the project, as in " +
                    inQuotes("world.ldtk#" + std::string(project.string("name", "Level_0"))));
    const Node* found = project.child("defs");
    if (!found) throw Error("it has no \"defs\"; expected a project that LDtk saved");
    return *found;
}

} // namespace

ProjectReader::ProjectReader(const MapPath& path, const Document& project, const Files& files)
    : path_(path), project_(project), definitions_(definitionsOf(project.root())), files_(files) {}

TileMap ProjectReader::read(World& world) {
    const Node& root = project_.root();
    cellSize_ = chooseCellSize();
    map_ = TileMap(world, {1.0 * cellSize_, 1.0 * cellSize_});
    readDefinitions();
    listLevels(root, "World"); // as LDtk calls the world of a project that has only one
    for (const Node& each : itemsOf(root, "worlds")) listLevels(each, each.string("name"));
    const MapLevel& first = chooseLevels();
    const bool isWorld = first.world == path_.part && first.name != path_.part;

    // A level that is loaded alone starts at (0, 0).
    const Point origin = isWorld ? Point{} : Point{first.box.x, first.box.y};
    for (std::size_t i = 0; i < levelNodes_.size(); ++i) {
        MapLevel& level = map_.levels[i];
        if (level.world == first.world) level.box = (Aabb::of(level.box) + -origin).rect();
        for (const Node& neighbour : itemsOf(*levelNodes_[i], "__neighbours")) {
            const auto found = levelNames_.find(neighbour.string("levelIid", ""));
            if (found == levelNames_.end()) continue;
            budget_.countMemory(level.neighbours.emplace_back(found->second).size());
        }
        level.properties = readFields(*levelNodes_[i], {level.box.x, level.box.y},
                                      root.integer("defaultGridSize", 1, Image::maxSide, cellSize_));
    }
    if (!isWorld) map_.properties = first.properties;
    map_.background =
        isWorld ? colorOf(root, "bgColor") : colorOf(*levelNodes_[&first - map_.levels.data()], "__bgColor");

    addLayer(map_).name = "__background";
    readLevels();
    map_.parallaxOrigin = map_.bounds().center();
    listSolidObjects(map_);
    return std::move(map_);
}

void ProjectReader::listLevels(const Node& world, std::string_view name) {
    const std::string_view layout = world.string("worldLayout", "Free");
    Point next; // a linear layout saves no positions: its levels lie end to end
    for (const Node& node : itemsOf(world, "levels")) {
        MapLevel& level = map_.levels.emplace_back();
        level.name = node.string("name");
        level.iid = node.string("iid", "");
        level.world = name;
        level.depth = node.integer("worldDepth", -far, far, 0);
        level.box = {next.x, next.y, 1.0 * node.integer("pxWid", 1, far), 1.0 * node.integer("pxHei", 1, far)};
        if (layout == "LinearHorizontal") {
            next.x += std::ceil(level.box.width / cellSize_) * cellSize_;
        } else if (layout == "LinearVertical") {
            next.y += std::ceil(level.box.height / cellSize_) * cellSize_;
        } else {
            level.box.x = node.integer("worldX", -far, far, 0);
            level.box.y = node.integer("worldY", -far, far, 0);
        }
        budget_.countMemory(sizeof level + name.size());
        levelNodes_.push_back(&node);
        if (!level.iid.empty()) levelNames_.emplace(node.string("iid"), node.string("name"));
    }
}

const MapLevel& ProjectReader::chooseLevels() {
    std::vector<MapLevel>& levels = map_.levels;
    if (levels.empty()) throw Error("it has no levels");
    const std::string& wanted = path_.part;
    for (MapLevel& level : levels) {
        level.loaded =
            wanted.empty() || wanted == level.name || wanted == level.iid || wanted == level.world + "/" + level.name;
        if (level.loaded) return level;
    }
    const MapLevel* first = nullptr;
    for (MapLevel& level : levels) {
        if (!first && level.world == wanted) first = &level;
        level.loaded = level.world == wanted && level.depth == first->depth; // other storeys would overlap these
    }
    if (first) return *first;

    std::string known;
    for (std::size_t i = 0; i < levels.size() && known.size() < 200; ++i) {
        if (i == 0 || levels[i].world != levels[i - 1].world)
            known += (i > 0 ? "; " : "") + inQuotes(levels[i].world) + " has ";
        else
            known += ", ";
        known += inQuotes(levels[i].name);
        if (known.size() >= 200 && i + 1 < levels.size()) known += " and more";
    }
    throw Error("it has no level or world named " + inQuotes(wanted) + ". The world " + known);
}

void ProjectReader::readLevels() {
    // All the files are asked for before any failure is given, so that a page fetches them side by side.
    std::vector<std::string> files(levelNodes_.size());
    std::string failure;
    const auto inFile = [&](std::size_t i, const auto& step) {
        const std::string file = pathBeside(path_.file, levelNodes_[i]->string("externalRelPath"));
        try {
            step(file);
        } catch (const Error& error) {
            if (failure.empty()) failure = "its level " + inQuotes(file) + ": " + error.what();
        }
    };
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (!map_.levels[i].loaded || !levelNodes_[i]->has("externalRelPath")) continue;
        inFile(i, [&](const std::string& file) { files[i] = files_.read(file); });
        budget_.countMemory(files[i].size());
    }
    for (std::size_t i = 0; i < files.size() && failure.empty(); ++i) {
        const MapLevel& level = map_.levels[i];
        if (level.loaded && levelNodes_[i]->has("externalRelPath")) {
            inFile(i, [&](const std::string& /*file*/) {
                const Document own(std::exchange(files[i], {}));
                readLevel(own, own.root(), level.box);
            });
        } else if (level.loaded) {
            try {
                readLevel(project_, *levelNodes_[i], level.box);
            } catch (const Error& error) {
                failure = "its level " + inQuotes(level.name) + ": " + error.what();
            }
        }
    }
    if (!failure.empty()) throw Error(failure);
}

void ProjectReader::readLevel(const Document& document, const Node& level, const Rect& box) {
    if (!level.child("layerInstances")) throw Error("it has no \"layerInstances\"; expected a level that LDtk saved");
    if (std::max({-box.x, -box.y, box.right(), box.bottom()}) > 1.0 * TileMap::maxCell * cellSize_)
        throw Error("it lies beyond the limit of 1000000 cells each way");
    const Cell first = map_.cellAt({box.x, box.y});
    const Cell last = map_.cellAt({box.right() - 1, box.bottom() - 1});
    map_.internals().cover({first.tx, first.ty, last.tx, last.ty});
    readBackground(level, box);
    const std::span<const Node> layers = itemsOf(level, "layerInstances"); // from the top down
    for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) readLayer(document, *layer, box);
}

void ProjectReader::readBackground(const Node& level, const Rect& box) {
    TileStore::Layer& layer = map_.internals().layers.front();
    if (const auto color = colorOf(level, "__bgColor")) addLooseTile(layer, {addKind(*color), 1, box});
    const Node* placing = level.child("__bgPos");
    if (!placing || level.string("bgRelPath", "").empty()) return;

    const Image image(pathBeside(path_.file, level.string("bgRelPath")));
    files_.imageSize(image); // so that it is read, or reported, now
    if (level.string("bgPos", "") == "Repeat") return addLooseTile(layer, {addKind(image.tiled()), 1, box});
    std::array<double, 4> crop{};
    readNumbers(*placing, "cropRect", crop);
    const Point scale = pointOf(*placing, "scale");
    const Point at = pointOf(*placing, "topLeftPx");
    const auto texels = [&](int i) { return saturated<int>(std::round(crop[i])); };
    const Rect shown{box.x + at.x, box.y + at.y, crop[2] * scale.x, crop[3] * scale.y};
    if (shown.width > 0 && shown.height > 0)
        addLooseTile(layer, {addKind(image.region(texels(0), texels(1), texels(2), texels(3))), 1, shown});
}

void ProjectReader::addLooseTile(TileStore::Layer& layer, const LooseTile& tile) {
    constexpr std::size_t indexBytes = 80;
    budget_.countMemory(sizeof tile + indexBytes);
    if (!layer.loose) layer.loose.emplace();
    layer.loose->add(tile);
}

void ProjectReader::reportOnce(const Node& node, const std::string& what) {
    if (!std::exchange(reported_, true))
        report("the map " + inQuotes(path_.file) + ": " + node.description() + " " + what);
}

} // namespace limner::ldtk

namespace limner {

TileMap readLdtkProject(World& world, const MapPath& path, std::string bytes, const Files& files) {
    const ldtk::Document project(std::exchange(bytes, {}));
    return ldtk::ProjectReader(path, project, files).read(world);
}

} // namespace limner
