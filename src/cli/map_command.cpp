#include "map_command.hpp"

#include "files.hpp"
#include "loading.hpp"
#include "map_viewer.hpp"
#include "operands.hpp"
#include "painter.hpp"
#include "screen.hpp"
#include "settings.hpp"
#include "strings.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <cmath>
#include <filesystem>

namespace limner {
namespace {

Aabb extentOfTiles(const TileMap& map) {
    Aabb all;
    for (const TileStore::Layer& layer : map.internals().layers)
        layer.cells.forEach(map.internals().area(),
                            [&](int tx, int ty, TileId) { all = all | Aabb::of(map.cellBox(tx, ty)); });
    return all;
}

/// The cells to draw. An infinite map is rounded out to chunks of 16, as in Tiled.
CellRange framedCells(const TileMap& map) {
    if (!map.layout().infinite) return {0, 0, map.layout().columns - 1, map.layout().rows - 1};
    const CellRange& used = map.internals().area();
    return used.empty() ? CellRange{0, 0, 0, 0}
                        : CellRange{used.left & ~15, used.top & ~15, used.right | 15, used.bottom | 15};
}

/// The LDtk levels that a map holds, or else the area that tmxrasterizer draws: those cells, and a margin for the
/// layers' offsets.
Rect frameOf(const TileMap& map) {
    Aabb levels;
    for (const MapLevel& level : map.levels)
        if (level.loaded) levels = levels | Aabb::of(level.box);
    if (!levels.empty()) return levels.rect();

    const TileStore& store = map.internals();
    const CellRange cells = framedCells(map);
    Aabb offsets = Aabb::around({});
    for (const MapLayer& layer : store.layers) offsets = offsets | Aabb::around(layer.offset);
    Rect box = store.geometry().boxOf(cells);
    if (map.layout().infinite && map.layout().orientation == Orientation::Isometric) {
        // Tiled 1.8 puts the left edge elsewhere. Match it, unless that would cut tiles off.
        const Rect theirs{(cells.left + cells.top) * map.tileWidth() / 2, box.y, box.width, box.height};
        if (Aabb::of(theirs).contains(extentOfTiles(map))) box = theirs;
    }
    const Point margin{std::ceil(-offsets.left), std::ceil(-offsets.top)};
    return {std::floor(box.x) - margin.x, std::floor(box.y) - margin.y,
            std::floor(box.width) + margin.x + std::ceil(offsets.right),
            std::floor(box.height) + margin.y + std::ceil(offsets.bottom)};
}

/// Draws the whole map at 1:1 on a transparent background, without parallax, and with animations at their first frame.
void drawWhole(World& world, TileMap& map, Painter& painter, Renderer renderer, const std::string& path) {
    const Rect frame = frameOf(map);
    if (std::min(frame.width, frame.height) < 1 || std::max(frame.width, frame.height) > World::maxSide)
        throw Error("it is " + numberText(frame.width) + "x" + numberText(frame.height) +
                    " pixels; expected sides from 1 to 16384");
    const auto width = static_cast<int>(frame.width);
    const auto height = static_cast<int>(frame.height);
    for (MapLayer& layer : map.internals().layers) layer.parallax = {1, 1};
    world.scale(width, height);
    constexpr double nudge = 1.0 / 80; // rounds half pixels up, as Tiled does
    world.camera.x = frame.x - nudge;
    world.camera.y = frame.y - nudge;

    painter.background().makeClear();
    Screen screen({.title = "", .width = 1, .height = 1, .offscreen = true}, renderer);
    writePng(screen.capture(painter.paint(world, {width, height})), path);
}

void useTiledLayerOrder(TileMap& map) {
    for (MapLayer& layer : map.internals().layers) layer.layer = 0;
}

void checkOrDraw(const std::string& file, const Settings& settings) {
    const auto media = openMedia();
    const auto painter = std::make_unique<Painter>(*media);
    World world;
    world.internals().media = media.get();
    TileMap map = loadMapFile(world, file, filesOf(painter->images()));
    useTiledLayerOrder(map);
    try {
        if (map.error.empty() && settings.screenshot)
            drawWhole(world, map, *painter, settings.display.renderer, *settings.screenshot);
    } catch (const Error& error) {
        report("cannot save the map " + inQuotes(file) + " as " + inQuotes(*settings.screenshot) + ": " + error.what());
    }
}

void view(const std::filesystem::path& file, int argc, const char* const* argv) {
    Display display({.width = 1280, .height = 720, .title = file.filename().string() + " - Limner", .pixelArt = true},
                    argc, argv);
    display.args();
    TileMap map = display.loadMap(file.string());
    if (!map.error.empty()) return;
    useTiledLayerOrder(map);
    MapViewer viewer(display, map);
    display.run([&](double) { viewer.update(); });
}

} // namespace

int runMapCommand(int argc, const char* const* argv) {
    CommandLine commandLine(argc, argv);
    const Settings settings({}, commandLine);
    const std::vector<std::string> names = operandsOf(commandLine);
    if (names.size() != 1) commandLine.fail("map needs one FILE, and was given " + std::to_string(names.size()));
    if (const auto status = commandLine.validate()) return *status;

    // A missing image does not stop a game, but a script that checks maps needs it to fail.
    bool failed = false;
    setReportHandler([&failed](std::string_view message) {
        failed = true;
        printError(std::string(message));
    });
    std::error_code ignored;
    const std::filesystem::path file = std::filesystem::absolute(names.front(), ignored); // from the working directory
    if (settings.display.headless)
        checkOrDraw(file.string(), settings);
    else
        view(file, argc, argv);
    setReportHandler({});
    return failed ? 1 : 0;
}

} // namespace limner
