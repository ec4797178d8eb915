#include "loading.hpp"

#include "display_parts.hpp"
#include "game_files.hpp"
#include "live_files.hpp"
#include "shader_state.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

namespace limner {

Files filesOf(ImagePainter& images) {
    return {readFile, [&images](const Image& image) {
                if (filesAreLive()) images.forgetEntries(); // its file may have just changed
                return images.failed(image) ? std::nullopt : std::optional(images.size(image));
            }};
}

Shader readShader(const std::string& path) {
    Shader shader(readFile(locateFile(path)), path);
    if (!filesAreLive()) return shader;
    const std::shared_ptr<ShaderSource>& source = shader.internals()->source;
    onFileChange(path, source, [&changed = *source, path] {
        changed.setText(readFile(locateFile(path)));
        return true;
    });
    return shader;
}

Shader Display::loadShader(std::string_view path) try { // NOLINT(readability-convert-member-functions-to-static)
    return readShader(std::string(path));
} catch (const Error& error) {
    report("cannot load the shader " + inQuotes(path) + ": " + error.what());
    return {};
}

TileMap Display::loadMap(std::string_view path, std::optional<int> onlyIn) {
    const Files files = filesOf(parts_->presenter.painter().images());
    TileMap map = loadMapFile(*this, path, files);
    map.onlyIn = onlyIn;
#ifndef __wasm__ // a C++ game's page has no live files, so it need not carry the code
    if (filesAreLive()) parts_->liveMaps.watch(*this, map, path, files);
#endif
    return map;
}

SpriteSheet Display::loadSheet(std::string_view path) try {
    return readAsepriteSheet(fullPath(std::string(path)), filesOf(parts_->presenter.painter().images()));
} catch (const Error& error) {
    report("cannot load the sheet " + inQuotes(path) + ": " + error.what() + ". Drawing a red box instead");
    const Color red(255, 0, 0);
    return {{{Image(1, 1, {&red, 1})}}, {32, 32}};
}

} // namespace limner
