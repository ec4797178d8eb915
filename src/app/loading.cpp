#include "display_impl.hpp"
#include "formats.hpp"
#include "words.hpp"

#include <limner/report.hpp>

#include <filesystem>

namespace limner {
namespace {

Files filesOf(Display& display) {
    return {readFile, [&display](const Image& image) { return display.imageSize(image); }};
}

/// In full, so that the files which it names are looked for in its own folder and nowhere else.
std::string fullPath(std::string_view path) {
    return std::filesystem::absolute(locateFile(std::string(path))).string();
}

} // namespace

TileMap Display::loadMap(std::string_view path) try {
    return readTiledMap(*this, fullPath(path), filesOf(*this));
} catch (const Error& error) {
    TileMap empty(*this, {});
    empty.error = "cannot load the map " + inQuotes(path) + ": " + error.what();
    report(empty.error);
    return empty;
}

SpriteSheet Display::loadSheet(std::string_view path) try {
    return readAsepriteSheet(fullPath(path), filesOf(*this));
} catch (const Error& error) {
    report("cannot load the sheet " + inQuotes(path) + ": " + error.what() + ". Drawing a red box instead");
    const Color red(255, 0, 0);
    return {{{Image(1, 1, {&red, 1})}}, {32, 32}};
}

} // namespace limner
