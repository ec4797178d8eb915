#include "loading.hpp"

#include "display_impl.hpp"
#include "formats.hpp"
#include "live_files.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

namespace limner {

Files filesOf(ImagePainter& images) {
    return {readFile, [&images](const Image& image) {
                return images.failed(image) ? std::nullopt : std::optional(images.size(image));
            }};
}

TileMap Display::loadMap(std::string_view path) {
    TileMap map = loadMapFile(*this, path, filesOf(impl_->painter.images()));
    if (filesAreLive()) impl_->liveMaps.watch(*this, map, path, impl_->painter.images());
    return map;
}

SpriteSheet Display::loadSheet(std::string_view path) try {
    return readAsepriteSheet(fullPath(std::string(path)), filesOf(impl_->painter.images()));
} catch (const Error& error) {
    report("cannot load the sheet " + inQuotes(path) + ": " + error.what() + ". Drawing a red box instead");
    const Color red(255, 0, 0);
    return {{{Image(1, 1, {&red, 1})}}, {32, 32}};
}

} // namespace limner
