// The scenes of sprites in SFML, the fastest way that its manual gives: one vertex array, one draw call.

#include "peer_sprites.hpp"
#include "sfml_screen.hpp"

int main(int argc, char** argv) {
    return contend(argc, argv, [](const Contender& contender) {
        PeerSprites scene(contender);
        SfmlScreen window(PeerSprites::width, PeerSprites::height);
        sf::Texture texture;
        needSfml(texture.loadFromFile(scene.sheet.path));
        texture.setSmooth(scene.spin);

        std::vector<sf::Vertex> vertices;
        for (const PeerSprites::Sprite& sprite : scene.sprites)
            for (const auto [x, y] : scene.texels(sprite)) vertices.emplace_back(sf::Vector2f(), sf::Vector2f(x, y));

        contender.play([&](const std::string& screenshot) {
            scene.tick();
            sf::Vertex* vertex = vertices.data();
            for (const PeerSprites::Sprite& sprite : scene.sprites)
                for (const auto [x, y] : scene.corners(sprite)) (vertex++)->position = {x, y};

            const auto [red, green, blue] = PeerSprites::background;
            window.clear({red, green, blue});
            window.draw(vertices.data(), vertices.size(), sf::Quads, &texture);
            window.show(screenshot);
        });
    });
}
