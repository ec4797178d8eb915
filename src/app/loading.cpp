#include "loading.hpp"

#include "display_impl.hpp"
#include "formats.hpp"
#include "words.hpp"

#include <limner/report.hpp>

#include <filesystem>

namespace limner {
namespace {

Files filesOf(ImagePainter& images) {
    return {readFile, [&images](const Image& image) {
                return images.failed(image) ? std::nullopt : std::optional(images.size(image));
            }};
}

/// In full, so that the files which it names are looked for in its own folder and nowhere else.
std::string fullPath(std::string_view path) {
    return std::filesystem::absolute(locateFile(std::string(path))).string();
}

} // namespace

TileMap loadMapInto(World& world, ImagePainter& images, std::string_view path) try {
    return readTiledMap(world, fullPath(path), filesOf(images));
} catch (const Error& error) {
    TileMap empty(world, {});
    empty.error = "cannot load the map " + inQuotes(path) + ": " + error.what();
    report(empty.error);
    return empty;
}

TileMap Display::loadMap(std::string_view path) {
    return loadMapInto(*this, impl_->painter.images(), path);
}

SpriteSheet Display::loadSheet(std::string_view path) try {
    return readAsepriteSheet(fullPath(path), filesOf(impl_->painter.images()));
} catch (const Error& error) {
    report("cannot load the sheet " + inQuotes(path) + ": " + error.what() + ". Drawing a red box instead");
    const Color red(255, 0, 0);
    return {{{Image(1, 1, {&red, 1})}}, {32, 32}};
}

} // namespace limner
