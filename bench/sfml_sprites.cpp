// The sprites scene in SFML, the fastest way that its manual gives: one vertex array, one draw call.

#include "peer_scene.hpp"

#include <SFML/Graphics.hpp>

int main(int argc, char** argv) {
    PeerScene scene(argc, argv);
    sf::RenderWindow window(sf::VideoMode(PeerScene::width, PeerScene::height), "SFML");
    window.setVerticalSyncEnabled(false);
    sf::Texture texture;
    if (!texture.loadFromFile(ORB_PICTURE)) return 1;
    texture.setSmooth(scene.spin);

    constexpr float side = PeerScene::side;
    const std::array<sf::Vector2f, 4> texels{{{0, 0}, {side, 0}, {side, side}, {0, side}}};
    std::vector<sf::Vertex> vertices(scene.orbs.size() * 4);
    for (std::size_t i = 0; i < vertices.size(); ++i) vertices[i].texCoords = texels[i % 4];

    for (int frame = 1; frame <= scene.frames; ++frame) {
        for (sf::Event event{}; window.pollEvent(event);) {
        }
        scene.tick();
        sf::Vertex* vertex = vertices.data();
        for (const PeerScene::Orb& orb : scene.orbs)
            for (const auto [x, y] : scene.corners(orb)) (vertex++)->position = {x, y};

        window.clear({PeerScene::background[0], PeerScene::background[1], PeerScene::background[2]});
        window.draw(vertices.data(), vertices.size(), sf::Quads, &texture);
        if (frame == scene.frames && !scene.screenshot.empty()) {
            sf::Texture shot;
            shot.create(PeerScene::width, PeerScene::height);
            shot.update(window);
            if (!shot.copyToImage().saveToFile(scene.screenshot)) return 1;
        }
        window.display();
    }
}
