#include "loading.hpp"

#include "bitmap_font.hpp"
#include "display_parts.hpp"
#include "font_families.hpp"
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

AssetKind assetKindOf(std::string_view path) {
    const std::string_view extension = path.substr(path.rfind('.') + 1);
    if (isOneOf(extension, std::array{"png", "jpg", "jpeg", "gif", "bmp", "webp", "svg", "avif"}))
        return AssetKind::Image;
    if (isOneOf(extension, std::array{"wav", "ogg", "oga", "opus", "mp3", "flac", "m4a", "aac"}))
        return AssetKind::Sound;
    return isFontFile(path) || equalsIgnoreCase(extension, "fnt") ? AssetKind::Font : AssetKind::Data;
}

std::vector<std::string> unloadAsset(Display& display, const std::string& path) {
    DisplayParts& parts = display.parts();
    parts.preloaded.erase(path);
    parts.dataWatchers.erase(path);
    std::vector<std::string> images{path};
    auto& fonts = parts.presenter.media().assets->bitmapFonts;
    if (const auto font = fonts.find(path); font != fonts.end()) {
        for (const Image& page : font->second->pages)
            if (page) images.push_back(page.source()->path);
        fonts.erase(font);
    }
    for (const std::string& image : images) parts.presenter.unloadImage(image);
    return images;
}

void Display::unload(std::string_view path) {
    unloadAsset(*this, std::string(path));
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
    return readSpriteSheet(fullPath(std::string(path)), filesOf(parts_->presenter.painter().images()));
} catch (const Error& error) {
    report("cannot load the sheet " + inQuotes(path) + ": " + error.what() + ". Drawing a red box instead");
    const Color red(255, 0, 0);
    return {{{Image(1, 1, {&red, 1})}}, {32, 32}};
}

} // namespace limner
