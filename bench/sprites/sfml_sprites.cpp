// The sprites scene in SFML, the fastest way that its manual gives: one vertex array, one draw call.

#include "peer_sprites.hpp"
#include "sfml_screen.hpp"

int main(int argc, char** argv) {
    return contend(argc, argv, [](const Contender& contender) {
        PeerSprites scene(contender);
        SfmlScreen window(PeerSprites::width, PeerSprites::height);
        sf::Texture texture;
        needSfml(texture.loadFromFile(orbPath));
        texture.setSmooth(scene.spin);

        constexpr float side = PeerSprites::side;
        const std::array<sf::Vector2f, 4> texels{{{0, 0}, {side, 0}, {side, side}, {0, side}}};
        std::vector<sf::Vertex> vertices(scene.orbs.size() * 4);
        for (std::size_t i = 0; i < vertices.size(); ++i) vertices[i].texCoords = texels[i % 4];

        contender.play([&](const std::string& screenshot) {
            scene.tick();
            sf::Vertex* vertex = vertices.data();
            for (const PeerSprites::Orb& orb : scene.orbs)
                for (const auto [x, y] : scene.corners(orb)) (vertex++)->position = {x, y};

            const auto [red, green, blue] = PeerSprites::background;
            window.clear({red, green, blue});
            window.draw(vertices.data(), vertices.size(), sf::Quads, &texture);
            window.show(screenshot);
        });
    });
}
