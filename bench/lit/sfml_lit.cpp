// The lit scene in SFML. A layer is a static vertex buffer, or with --baked one texture, and the opaque ones are not
// blended. All the lights are one draw call, into a small map.
//
// With `--way shader` the scene is drawn to a texture, and one pass lights it and adds the bloom. With `--way blend` it
// is drawn to the window, where two blended quads do the same, and once more at a quarter of the size for the bloom.

#include "contender.hpp"
#include "dungeon.hpp"
#include "sfml_quads.hpp"
#include "sfml_screen.hpp"
#include "visibility.hpp"

#include <cmath>
#include <deque>
#include <fstream>
#include <sstream>

namespace {

constexpr float width = Dungeon::width, height = Dungeon::height;

sf::Color colorOf(std::uint32_t rgb) {
    return sf::Color(rgb << 8 | 255);
}

class Layer {
public:
    Layer(const Dungeon& dungeon, int number, const sf::Image& art, bool baked) : number_(number), baked_(baked) {
        constexpr int side = Dungeon::side;
        sf::Image whole;
        if (baked) whole.create(Dungeon::columns * side, Dungeon::rows * side, sf::Color::Transparent);
        SfmlQuads quads;
        for (int column = 0; column < Dungeon::columns; ++column) {
            for (int row = 0; row < Dungeon::rows; ++row) {
                const int kind = dungeon.cells[number][column][row];
                if (kind == Dungeon::noTile) continue;
                const limner::PixelRect tile = Dungeon::tileArt(number, kind);
                quads.add(tile, column * side, row * side);
                if (baked) whole.copy(art, column * side, row * side, {tile.x, tile.y, side, side});
            }
            starts_.push_back(quads.count());
        }
        starts_.push_back(quads.count());
        needSfml(baked ? texture_.loadFromImage(whole) : buffer_.create(quads.count()) && buffer_.update(quads.data()));
    }

    void draw(sf::RenderTarget& target, const Dungeon& dungeon, const sf::Texture& art) const {
        const int scroll = dungeon.scroll(number_);
        sf::RenderStates states(number_ == 1 ? sf::BlendAlpha : sf::BlendNone);
        if (baked_) return target.draw(sf::Sprite(texture_, {scroll, 0, Dungeon::width, Dungeon::height}), states);
        states.texture = &art;
        states.transform.translate(-scroll, 0);
        const int first = scroll / Dungeon::side;
        target.draw(buffer_, starts_[first], starts_[first + Dungeon::columnsInView] - starts_[first], states);
    }

private:
    int number_;
    bool baked_;
    sf::Texture texture_;
    sf::VertexBuffer buffer_{sf::Quads, sf::VertexBuffer::Static};
    std::vector<std::size_t> starts_{0}; // of each column in the buffer
};

/// A picture of the whole screen, so many times smaller.
class Target : public sf::RenderTexture {
public:
    explicit Target(int shrink) {
        needSfml(create(Dungeon::width / shrink, Dungeon::height / shrink));
        setSmooth(shrink > 1);
        setView(sf::View({0, 0, width, height}));
    }
};

/// Draws a texture over all of a target.
void cover(sf::RenderTarget& target, const sf::Texture& texture, const sf::RenderStates& states) {
    sf::Sprite sprite(texture);
    sprite.setScale(width / texture.getSize().x, height / texture.getSize().y);
    target.draw(sprite, states);
}

/// A function of passes.glsl.
class Pass {
public:
    explicit Pass(const std::string& name) {
        std::ostringstream source;
        source << std::ifstream(passesPath).rdbuf() << "void main() { gl_FragColor = vec4(" << name
               << "(gl_TexCoord[0].xy), 1.0); }";
        needSfml(shader_.loadFromMemory(source.str(), sf::Shader::Fragment));
        shader_.setUniform("first", sf::Shader::CurrentTexture);
    }

    void draw(sf::RenderTarget& target, const Target& first, const Target* second = {}, const Target* third = {}) {
        if (second) shader_.setUniform("second", second->getTexture());
        if (third) shader_.setUniform("third", third->getTexture());
        cover(target, first.getTexture(), {sf::BlendNone, {}, nullptr, &shader_});
    }
    void fill(Target& target, const Target& first, const Target* second = {}) {
        draw(target, first, second);
        target.display();
    }
    void blur(Target& target, const Target& source, sf::Vector2f way, float gain = 1) {
        shader_.setUniform("blurBy", sf::Glsl::Vec3(way.x / target.getSize().x, way.y / target.getSize().y, gain));
        fill(target, source);
    }

private:
    sf::Shader shader_;
};

class LightMap : public Target {
public:
    LightMap() : Target(4) {
        sf::Image image;
        image.create(2 * half, 2 * half);
        for (int y = 0; y < 2 * half; ++y) {
            for (int x = 0; x < 2 * half; ++x) {
                const float squared =
                    std::min<float>(std::pow(std::hypot(x + 0.5 - half, y + 0.5 - half) / half, 2), 1);
                const auto level = static_cast<sf::Uint8>(std::lround(255 * std::pow(1 - squared, 2) / (1 + squared)));
                image.setPixel(x, y, {level, level, level});
            }
        }
        needSfml(falloff_.loadFromImage(image));
    }

    void update(const Dungeon& dungeon) {
        fans_.clear();
        for (const Dungeon::Lamp& lamp : dungeon.lamps) {
            const sf::Color color = colorOf(lamp.color);
            const auto add = [&](float x, float y) {
                fans_.emplace_back(sf::Vector2f(lamp.x + x, lamp.y + y), color,
                                   sf::Vector2f(1 + x / lamp.radius, 1 + y / lamp.radius) * float{half});
            };
            const auto corners = visibility_.from(lamp, dungeon);
            for (Visibility::Corner last = corners.back(); const Visibility::Corner& next : corners) {
                add(0, 0);
                add(last.x, last.y);
                add(next.x, next.y);
                last = next;
            }
        }
        clear(colorOf(Dungeon::ambient));
        draw(fans_.data(), fans_.size(), sf::Triangles, {screened, {}, &falloff_, nullptr});
        display();
    }

    static inline const sf::BlendMode added{sf::BlendMode::One, sf::BlendMode::One};

private:
    static inline const sf::BlendMode screened{sf::BlendMode::One, sf::BlendMode::OneMinusSrcColor};
    static constexpr int half = 128; // fine enough to need no filter

    sf::Texture falloff_;
    Visibility visibility_;
    std::vector<sf::Vertex> fans_;
};

class Bloom {
public:
    const Target& of(const Target& scene, const Target& light) {
        bright_.fill(core_, scene, &light);
        blur_.blur(spare_, core_, {1, 0}, 2.5);
        blur_.blur(core_, spare_, {0, 1});
        blur_.blur(smallSpare_, core_, {1, 0});
        blur_.blur(halo_, smallSpare_, {0, 1});
        glow_.fill(spare_, core_, &halo_);
        return spare_;
    }

private:
    Target core_{4}, spare_{4}, halo_{16}, smallSpare_{16};
    Pass bright_{"bright"}, blur_{"blur"}, glow_{"glow"};
};

void play(const Contender& contender) {
    Dungeon dungeon(contender.seed);
    SfmlScreen window(Dungeon::width, Dungeon::height);
    sf::Image image;
    sf::Texture art;
    needSfml(image.loadFromFile(dungeonPath) && art.loadFromImage(image));
    std::deque<Layer> layers;
    for (int i = 0; i < Dungeon::layers; ++i) layers.emplace_back(dungeon, i, image, i < contender.baked);

    SfmlQuads quads;
    const auto drawScene = [&](sf::RenderTarget& target) {
        for (const Layer& layer : layers) layer.draw(target, dungeon, art);
        for (int i = 0; const Dungeon::Body& sprite : dungeon.sprites)
            quads.add(Dungeon::spriteArt(i++), std::lround(sprite.x), std::lround(sprite.y));
        quads.flush(target, &art);
    };

    const bool blends = contender.way == "blend";
    Target scene(blends ? 4 : 1);
    LightMap light;
    Bloom bloom;
    Pass compose("compose");
    const auto frame = [&](const std::string& screenshot) {
        dungeon.step();
        drawScene(scene);
        scene.display();
        light.update(dungeon);
        const Target& glow = bloom.of(scene, light);
        if (blends) {
            drawScene(window);
            cover(window, light.getTexture(), sf::BlendMultiply);
            cover(window, glow.getTexture(), LightMap::added);
        } else {
            compose.draw(window, scene, &light, &glow);
        }
        window.show(screenshot);
    };
    contender.playGame([&] { dungeon.step(); }, frame);
}

} // namespace

int main(int argc, char** argv) {
    return contend(argc, argv, play);
}
