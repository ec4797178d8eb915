#pragma once

#include <SFML/Graphics.hpp>

#include <stdexcept>
#include <string>

/// SFML has printed the cause.
inline void needSfml(bool succeeded) {
    if (!succeeded) throw std::runtime_error("SFML failed");
}

class SfmlScreen : public sf::RenderWindow {
public:
    SfmlScreen(unsigned width, unsigned height) : RenderWindow({width, height}, "SFML") {
        setVerticalSyncEnabled(false);
    }

    void show(const std::string& screenshot) {
        if (!screenshot.empty()) {
            sf::Texture shot;
            needSfml(shot.create(getSize().x, getSize().y));
            shot.update(*this);
            needSfml(shot.copyToImage().saveToFile(screenshot));
        }
        display();
        for (sf::Event event{}; pollEvent(event);) {
        }
    }
};
