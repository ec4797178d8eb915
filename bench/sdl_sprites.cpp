// The sprites scene on one of SDL2's renderers, by batched copies or, with --geometry, as one list of triangles.
// Which is faster depends on the renderer, so the benchmark runs both.

#include "peer_scene.hpp"

#include <limner/trig.hpp>

#include <SDL.h>
#include <SDL_image.h>

#include <cstdio>

namespace {

void drawCopies(const PeerScene& scene, SDL_Renderer* renderer, SDL_Texture* texture) {
    constexpr float side = PeerScene::side;
    for (const PeerScene::Orb& orb : scene.orbs) {
        const float size = side * orb.scale;
        // The software renderer truncates a position, where the others take the nearest pixel.
        const float nudge = scene.renderer == "software" ? 0.5F : 0;
        const float inset = (side - size) / 2 + nudge;
        const SDL_FRect to{static_cast<float>(orb.x) + inset, static_cast<float>(orb.y) + inset, size, size};
        if (!scene.spin)
            SDL_RenderCopyF(renderer, texture, nullptr, &to);
        else
            SDL_RenderCopyExF(renderer, texture, nullptr, &to, orb.angle * 180 / limner::trig::pi, nullptr,
                              SDL_FLIP_NONE);
    }
}

class Triangles {
public:
    explicit Triangles(std::size_t sprites) : vertices_(sprites * 4) {
        constexpr std::array<SDL_FPoint, 4> texels{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
        for (std::size_t i = 0; i < vertices_.size(); ++i) vertices_[i] = {{}, {255, 255, 255, 255}, texels[i % 4]};
        for (int first = 0; first < static_cast<int>(vertices_.size()); first += 4)
            for (const int corner : {0, 1, 2, 0, 2, 3}) indices_.push_back(first + corner);
    }

    void draw(const PeerScene& scene, SDL_Renderer* renderer, SDL_Texture* texture) {
        SDL_Vertex* vertex = vertices_.data();
        for (const PeerScene::Orb& orb : scene.orbs)
            for (const auto [x, y] : scene.corners(orb)) (vertex++)->position = {x, y};
        SDL_RenderGeometry(renderer, texture, vertices_.data(), static_cast<int>(vertices_.size()), indices_.data(),
                           static_cast<int>(indices_.size()));
    }

private:
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
};

bool save(SDL_Renderer* renderer, const std::string& path) {
    SDL_Surface* shot =
        SDL_CreateRGBSurfaceWithFormat(0, PeerScene::width, PeerScene::height, 24, SDL_PIXELFORMAT_RGB24);
    const bool saved = shot &&
                       SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGB24, shot->pixels, shot->pitch) == 0 &&
                       IMG_SavePNG(shot, path.c_str()) == 0;
    SDL_FreeSurface(shot);
    return saved;
}

/// In the screen's channel order, for which the software renderer has its fastest blitters.
SDL_Texture* loadOrb(SDL_Renderer* renderer) {
    SDL_Surface* file = IMG_Load(ORB_PICTURE);
    SDL_Surface* converted = SDL_ConvertSurfaceFormat(file, SDL_PIXELFORMAT_ARGB8888, 0);
    SDL_Texture* texture = SDL_CreateTextureFromSurface(renderer, converted);
    SDL_FreeSurface(converted);
    SDL_FreeSurface(file);
    return texture;
}

int failure() {
    std::fprintf(stderr, "SDL: %s\n", SDL_GetError());
    return 1;
}

} // namespace

int main(int argc, char** argv) {
    PeerScene scene(argc, argv);
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, scene.renderer.c_str());
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");          // naming a driver would turn it off
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0"); // the direct path to the window, as Limner's
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, scene.spin ? "linear" : "nearest");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return failure();
    SDL_Window* window = SDL_CreateWindow("SDL", 0, 0, PeerScene::width, PeerScene::height, 0);
    SDL_Renderer* renderer = SDL_CreateRenderer(window, -1, 0);
    SDL_Texture* texture = loadOrb(renderer);
    SDL_RendererInfo info{};
    if (!texture || SDL_GetRendererInfo(renderer, &info) != 0 || info.name != scene.renderer) return failure();

    Triangles triangles(scene.geometry ? scene.orbs.size() : 0);
    for (int frame = 1; frame <= scene.frames; ++frame) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        }
        scene.tick();
        SDL_SetRenderDrawColor(renderer, PeerScene::background[0], PeerScene::background[1], PeerScene::background[2],
                               255);
        SDL_RenderClear(renderer);
        if (scene.geometry)
            triangles.draw(scene, renderer, texture);
        else
            drawCopies(scene, renderer, texture);
        if (frame == scene.frames && !scene.screenshot.empty() && !save(renderer, scene.screenshot)) return failure();
        SDL_RenderPresent(renderer);
    }
    SDL_Quit();
}
