#pragma once

#include <limner/geometry.hpp>

#include <SFML/Graphics.hpp>

#include <utility>
#include <vector>

/// Parts of one texture on whole pixels, for one draw call.
class SfmlQuads {
public:
    void add(const limner::PixelRect& art, int x, int y, sf::Uint8 alpha = 255) {
        if (count_ == vertices_.size()) vertices_.resize(2 * count_ + 4);
        for (const auto& [across, down] : {std::pair{0, 0}, {art.width, 0}, {art.width, art.height}, {0, art.height}}) {
            sf::Vertex& vertex = vertices_[count_++]; // field by field, since its constructors are not inline
            vertex.position = sf::Vector2f(x + across, y + down);
            vertex.texCoords = sf::Vector2f(art.x + across, art.y + down);
            vertex.color.a = alpha;
        }
    }
    void flush(sf::RenderTarget& target, const sf::RenderStates& states) {
        target.draw(vertices_.data(), std::exchange(count_, 0), sf::Quads, states);
    }
    const sf::Vertex* data() const { return vertices_.data(); }
    std::size_t count() const { return count_; }

private:
    std::vector<sf::Vertex> vertices_;
    std::size_t count_ = 0;
};
