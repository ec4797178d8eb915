// examples/hello, in SFML.
#include <SFML/Graphics.hpp>

#include <algorithm>

int main(int argc, char** /*argv*/) {
    if (argc > 1) return 0; // as Limner's does for --help
    sf::RenderWindow window(sf::VideoMode(800, 400), "Hello, SFML");
    window.setFramerateLimit(60);
    const sf::Color top(25, 25, 112);
    const sf::Color bottom(106, 90, 205);
    const sf::Vertex sky[] = {{{0, 0}, top}, {{800, 0}, top}, {{0, 400}, bottom}, {{800, 400}, bottom}};

    sf::Font font;
    font.loadFromFile("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf");
    sf::Text hint("Arrows roll, Space jumps", font, 24);
    hint.setPosition(24, 24);
    sf::CircleShape ball(24);
    ball.setFillColor(sf::Color(255, 215, 0));
    sf::Vector2f place(376, 100);
    float fall = 0;

    while (window.isOpen()) {
        for (sf::Event event{}; window.pollEvent(event);) {
            if (event.type == sf::Event::Closed) window.close();
            if (event.type == sf::Event::KeyPressed && event.key.code == sf::Keyboard::Space) fall = -14;
        }
        if (sf::Keyboard::isKeyPressed(sf::Keyboard::Right)) place.x += 6;
        if (sf::Keyboard::isKeyPressed(sf::Keyboard::Left)) place.x -= 6;
        fall += 0.5F;
        place = {std::clamp(place.x, 0.0F, 752.0F), std::clamp(place.y + fall, 0.0F, 352.0F)};
        if (place.y == 352) fall *= -0.6F;
        ball.setPosition(place);

        window.draw(sky, 4, sf::TriangleStrip);
        window.draw(hint);
        window.draw(ball);
        window.display();
    }
}
