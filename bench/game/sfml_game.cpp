// The whole game in SFML. A layer is a static vertex buffer, or with --baked one texture. All that moves is one vertex
// array, and the labels are another. The back layer covers the window, so it is not blended and nothing is cleared.

#include "contender.hpp"
#include "peer_game.hpp"
#include "sfml_quads.hpp"
#include "sfml_screen.hpp"

#include <deque>

using limner::PixelRect;

namespace {

/// It wraps by ending with a screenful of its start.
class Layer {
public:
    Layer(const PeerGame& game, int number, const sf::Image& art, bool baked) : number_(number), baked_(baked) {
        if (baked) {
            sf::Image whole;
            whole.create(columns * rules::tileSide, rules::rows * rules::tileSide, sf::Color::Transparent);
            game.forEachTile(number, 0, columns, [&](const PixelRect& tile, int x, int y) {
                whole.copy(art, x, y, {tile.x, tile.y, tile.width, tile.height});
            });
            needSfml(texture_.loadFromImage(whole));
            return;
        }
        SfmlQuads quads;
        for (int column = 0; column < columns; ++column) {
            game.forEachTile(number, column, 1,
                             [&](const PixelRect& tile, int, int y) { quads.add(tile, column * rules::tileSide, y); });
            starts_.push_back(quads.count());
        }
        needSfml(buffer_.create(quads.count()) && buffer_.update(quads.data()));
    }

    void draw(sf::RenderTarget& target, int tick, const sf::Texture& art) const {
        const int scroll = rules::scroll(number_, tick);
        sf::RenderStates states(number_ == 0 ? sf::BlendNone : sf::BlendAlpha);
        if (baked_) return target.draw(sf::Sprite(texture_, {scroll, 0, rules::width, rules::height}), states);
        states.texture = &art;
        states.transform.translate(-scroll, 0);
        const int first = scroll / rules::tileSide;
        target.draw(buffer_, starts_[first], starts_[first + rules::columnsInView] - starts_[first], states);
    }

private:
    static constexpr int columns = rules::columns + rules::columnsInView;

    int number_;
    bool baked_;
    sf::Texture texture_;
    sf::VertexBuffer buffer_{sf::Quads, sf::VertexBuffer::Static};
    std::vector<std::size_t> starts_{0}; // of each column in the buffer
};

void play(const Contender& contender) {
    PeerGame game(contender.seed);
    SfmlScreen window(rules::width, rules::height);
    sf::Image image;
    sf::Texture art;
    sf::Font font;
    needSfml(image.loadFromFile(artPath) && art.loadFromImage(image) && font.loadFromFile(fontPath));
    std::deque<Layer> layers;
    for (int i = 0; i < rules::layers; ++i) layers.emplace_back(game, i, image, i < contender.baked);
    std::array<sf::Glyph, 10> digits;
    for (int digit = 0; digit < 10; ++digit) digits[digit] = font.getGlyph('0' + digit, rules::fontSize, false);

    SfmlQuads quads;
    const auto frame = [&](const std::string& screenshot) {
        game.step();
        for (const Layer& layer : layers) layer.draw(window, game.tick, art);
        game.forEachSprite([&](const PixelRect& part, int x, int y) { quads.add(part, x, y); });
        game.forEachSpark([&](int kind, int age, int x, int y) {
            quads.add(rules::sparkArt(kind), x, y, 255.5F - 255 * rules::sparkFade * age);
        });
        quads.flush(window, &art);
        game.forEachDigit([&](int digit, int x, int y) {
            const sf::Glyph& glyph = digits[digit];
            const sf::IntRect& part = glyph.textureRect;
            quads.add({part.left, part.top, part.width, part.height}, x + glyph.bounds.left, y + glyph.bounds.top);
            return static_cast<int>(glyph.advance);
        });
        quads.flush(window, &font.getTexture(rules::fontSize));
        window.show(screenshot);
    };
    contender.playGame([&] { game.step(); }, frame, game.hits);
}

} // namespace

int main(int argc, char** argv) {
    return contend(argc, argv, play);
}
