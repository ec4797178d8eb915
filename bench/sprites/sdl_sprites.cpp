// The sprites scene on one of SDL2's renderers, by batched copies or, with `--way geometry`, as one list of triangles.
// Which is faster depends on the renderer, so the benchmark runs both.

#include "peer_sprites.hpp"
#include "sdl_screen.hpp"

#include <limner/trig.hpp>

namespace {

void drawCopies(const PeerSprites& scene, SDL_Renderer* renderer, SDL_Texture* texture, bool software) {
    constexpr float side = PeerSprites::side;
    for (const PeerSprites::Orb& orb : scene.orbs) {
        const float size = side * orb.scale;
        // The software renderer truncates a position, where the others take the nearest pixel.
        const float nudge = software ? 0.5F : 0;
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

    void draw(const PeerSprites& scene, SDL_Renderer* renderer, SDL_Texture* texture) {
        SDL_Vertex* vertex = vertices_.data();
        for (const PeerSprites::Orb& orb : scene.orbs)
            for (const auto [x, y] : scene.corners(orb)) (vertex++)->position = {x, y};
        SDL_RenderGeometry(renderer, texture, vertices_.data(), static_cast<int>(vertices_.size()), indices_.data(),
                           static_cast<int>(indices_.size()));
    }

private:
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
};

} // namespace

int main(int argc, char** argv) {
    return contend(argc, argv, [](const Contender& contender) {
        PeerSprites scene(contender);
        const SdlScreen screen(contender.renderer, PeerSprites::width, PeerSprites::height, scene.spin);
        SDL_Texture* texture = screen.textureOf(loadSurface(orbPath).get());
        const bool geometry = contender.way == "geometry";
        Triangles triangles(geometry ? scene.orbs.size() : 0);
        contender.play([&](const std::string& screenshot) {
            scene.tick();
            const auto [red, green, blue] = PeerSprites::background;
            SDL_SetRenderDrawColor(screen.renderer, red, green, blue, 255);
            SDL_RenderClear(screen.renderer);
            if (geometry)
                triangles.draw(scene, screen.renderer, texture);
            else
                drawCopies(scene, screen.renderer, texture, contender.renderer == "software");
            screen.show(screenshot);
        });
    });
}
