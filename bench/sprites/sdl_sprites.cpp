// The scenes of sprites in SDL2. One of its renderers draws batched copies or, with `--way geometry`, one list of
// triangles. `--way rle` has no renderer: it blits run-length encoded surfaces to the window's, which skips clear
// pixels and copies opaque ones. Which is fastest depends on the renderer and the art, so the benchmark runs them all.

#include "peer_sprites.hpp"
#include "sdl_screen.hpp"

#include <limner/trig.hpp>

#include <optional>

namespace {

SDL_Rect rectOf(const limner::PixelRect& part) {
    return {part.x, part.y, part.width, part.height};
}

void drawCopies(const PeerSprites& scene, SDL_Renderer* renderer, SDL_Texture* texture, bool software) {
    // The software renderer truncates a position, where the others take the nearest pixel.
    const float nudge = software ? 0.5F : 0;
    for (const PeerSprites::Sprite& sprite : scene.sprites) {
        const SDL_Rect from = rectOf(scene.partOf(sprite));
        const float inset = (1 - sprite.scale) / 2;
        const SDL_FRect to{static_cast<float>(sprite.x) + from.w * inset + nudge,
                           static_cast<float>(sprite.y) + from.h * inset + nudge, from.w * sprite.scale,
                           from.h * sprite.scale};
        if (!scene.spin)
            SDL_RenderCopyF(renderer, texture, &from, &to);
        else
            SDL_RenderCopyExF(renderer, texture, &from, &to, sprite.angle * 180 / limner::trig::pi, nullptr,
                              SDL_FLIP_NONE);
    }
}

class Triangles {
public:
    Triangles(const PeerSprites& scene, const SDL_Surface& sheet) {
        for (const PeerSprites::Sprite& sprite : scene.sprites) {
            for (const int corner : {0, 1, 2, 0, 2, 3}) indices_.push_back(static_cast<int>(vertices_.size()) + corner);
            for (const auto [x, y] : scene.texels(sprite))
                vertices_.push_back({{}, {255, 255, 255, 255}, {x / sheet.w, y / sheet.h}});
        }
    }

    void draw(const PeerSprites& scene, SDL_Renderer* renderer, SDL_Texture* texture) {
        SDL_Vertex* vertex = vertices_.data();
        for (const PeerSprites::Sprite& sprite : scene.sprites)
            for (const auto [x, y] : scene.corners(sprite)) (vertex++)->position = {x, y};
        SDL_RenderGeometry(renderer, texture, vertices_.data(), static_cast<int>(vertices_.size()), indices_.data(),
                           static_cast<int>(indices_.size()));
    }

private:
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
};

void playOnRenderer(const Contender& contender, PeerSprites& scene) {
    const SdlScreen screen(contender.renderer, PeerSprites::width, PeerSprites::height, scene.spin);
    const SdlSurface sheet = loadSurface(scene.sheet.path);
    SDL_Texture* texture = screen.textureOf(sheet.get());
    std::optional<Triangles> triangles;
    if (contender.way == "geometry") triangles.emplace(scene, *sheet);
    contender.play([&](const std::string& screenshot) {
        scene.tick();
        const auto [red, green, blue] = PeerSprites::background;
        SDL_SetRenderDrawColor(screen.renderer, red, green, blue, 255);
        SDL_RenderClear(screen.renderer);
        if (triangles)
            triangles->draw(scene, screen.renderer, texture);
        else
            drawCopies(scene, screen.renderer, texture, contender.renderer == "software");
        screen.show(screenshot);
    });
}

/// Each image has a surface to itself, since a blit from part of an encoded one must first walk the runs before it.
std::vector<SdlSurface> encodedImages(const Sheet& sheet) {
    const SdlSurface whole = loadSurface(sheet.path);
    SDL_SetSurfaceBlendMode(whole.get(), SDL_BLENDMODE_NONE);
    std::vector<SdlSurface> images;
    for (const limner::PixelRect& part : sheet.parts) {
        SDL_Surface* image = images.emplace_back(clearSurface(part.width, part.height)).get();
        const SDL_Rect from = rectOf(part);
        needSdl(SDL_BlitSurface(whole.get(), &from, image, nullptr) == 0 && SDL_SetSurfaceRLE(image, 1) == 0);
    }
    return images;
}

void playOnSurface(const Contender& contender, PeerSprites& scene) {
    const SdlWindow window(PeerSprites::width, PeerSprites::height);
    SDL_Surface* screen = needSdl(SDL_GetWindowSurface(window.handle));
    const std::vector<SdlSurface> images = encodedImages(scene.sheet);
    contender.play([&](const std::string& screenshot) {
        scene.tick();
        const auto [red, green, blue] = PeerSprites::background;
        SDL_FillRect(screen, nullptr, SDL_MapRGB(screen->format, red, green, blue));
        for (const PeerSprites::Sprite& sprite : scene.sprites) {
            // The shift makes truncating the same as rounding down.
            SDL_Rect to{static_cast<int>(sprite.x + 16.5) - 16, static_cast<int>(sprite.y + 16.5) - 16, 0, 0};
            SDL_BlitSurface(images[sprite.part].get(), nullptr, screen, &to);
        }
        if (!screenshot.empty()) needSdl(IMG_SavePNG(screen, screenshot.c_str()) == 0);
        SDL_UpdateWindowSurface(window.handle);
        dropEvents();
    });
}

} // namespace

int main(int argc, char** argv) {
    return contend(argc, argv, [](const Contender& contender) {
        PeerSprites scene(contender);
        (contender.way == "rle" ? playOnSurface : playOnRenderer)(contender, scene);
    });
}
