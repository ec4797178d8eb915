// The whole game of rules.md, as a user of Limner would write it.

#include "limner_screen.hpp"
#include "rules.hpp"

#include <limner/limner.hpp>

#include <cmath>

using namespace limner;

namespace {

class Game {
public:
    Game(Display& display, std::uint32_t seed) : display_(display), dice_(seed) {
        for (int layer = 0; layer < rules::layers; ++layer) addLayer(layer);
        map_.show({0, 1, 2});
        for (int i = 0; i < rules::enemies; ++i) addEnemy(i);
        for (int kind = 0; kind < rules::sparkKinds; ++kind)
            sparkKinds_[kind] = {.width = rules::sparkSide,
                                 .height = rules::sparkSide,
                                 .image = cut(rules::sparkArt(kind)),
                                 .life = rules::sparkLife,
                                 .gravity = rules::sparkGravity,
                                 .friction = 1,
                                 .alphaFade = rules::sparkFade};
        for (Tctxt& label : labels_) {
            label.font = {rules::fontSize, fontPath};
            label.color = Color::white();
            label.baseline = Baseline::Alphabetic;
            label.layer = 2;
            display.add(label);
        }
    }

    void update() {
        ++tick_;
        for (Component& bullet : bullets_)
            if (rules::hasLeft(bullet)) bullet.destroy();
        bullets_.forEachHit(enemies_, [this](Component& bullet, AnimatedSprite&) {
            bullet.destroy();
            ++hits;
        });
        while (bullets_.count() < rules::bullets)
            place(bullets_.spawn(rules::bulletSide, rules::bulletSide, bulletImage_), dice_.bullet());
        for (int burst = 0; burst < rules::bursts; ++burst) giveOffSparks(*numbered_[dice_.roll(rules::enemies)]);
        for (int i = 0; i < rules::labels; ++i) {
            labels_[i].text = std::to_string(rules::labelNumber(i, tick_, hits));
            labels_[i].x = std::floor(numbered_[i]->x);
            labels_[i].y = std::floor(numbered_[i]->y) - rules::labelRise;
        }
        for (AnimatedSprite& enemy : enemies_) rules::bounce(enemy);
        for (int layer = 0; layer < rules::layers; ++layer) map_[layer].offset.x = -rules::scroll(layer, tick_);
    }

    int hits = 0;

private:
    Image cut(const PixelRect& part) const { return art_.region(part.x, part.y, part.width, part.height); }

    static void place(Component& c, const rules::Body& body) {
        c.x = body.x;
        c.y = body.y;
        c.speedX = body.speedX;
        c.speedY = body.speedY;
    }

    /// It wraps by ending with a screenful of its start.
    void addLayer(int layer) {
        const TileId first = 1 + layer * rules::tileKinds;
        for (int kind = 0; kind < rules::tileKinds; ++kind)
            map_.setKind(first + kind, cut(rules::tileArt(layer, kind)));
        const rules::Layer cells = dice_.layer(layer);
        TileMap::Rows rows(rules::rows);
        for (int column = 0; column < rules::columns + rules::columnsInView; ++column)
            for (int row = 0; const int kind : cells[column % rules::columns])
                rows[row++].push_back(kind == rules::noTile ? 0 : first + kind);
        map_.addMap(rows);
    }

    void addEnemy(int number) {
        PixelRect strip = rules::enemyArt(number, 0);
        strip.width *= rules::enemyFrames;
        if (number < rules::enemyKinds) {
            SpriteSheet& sheet = enemySheets_.emplace_back(
                SpriteSheet(cut(strip), {rules::enemySide, rules::enemySide}, rules::enemyFrames));
            sheet.addAnimation("fly", {0, rules::enemyFrames - 1, rules::ticksInFrame, true});
        }
        AnimatedSprite& enemy = enemies_.spawn(enemySheets_[number % rules::enemyKinds]);
        enemy.playAnimation("fly");
        enemy.gotoFrame(number / rules::enemyKinds % rules::enemyFrames);
        place(enemy, dice_.enemy());
        numbered_.push_back(&enemy);
    }

    void giveOffSparks(const Component& enemy) {
        for (int i = 0; i < rules::sparksInBurst; ++i) {
            ParticleOptions& options = sparkKinds_[dice_.roll(rules::sparkKinds)];
            const rules::Body spark = dice_.spark(enemy.x, enemy.y);
            options.speedX = spark.speedX;
            options.speedY = spark.speedY;
            sparks_.emit(spark.x, spark.y, options);
        }
    }

    Display& display_;
    rules::Dice dice_;
    int tick_ = 0;
    Image art_{artPath};
    Image bulletImage_ = cut(rules::bulletArt);
    std::vector<SpriteSheet> enemySheets_;
    TileMap map_{display_, {rules::tileSide, rules::tileSide}};
    Group<AnimatedSprite> enemies_{display_};
    std::vector<AnimatedSprite*> numbered_;
    Group<> bullets_{display_};
    ParticleSystem sparks_{display_};
    std::array<ParticleOptions, rules::sparkKinds> sparkKinds_;
    std::vector<Tctxt> labels_{rules::labels};
};

} // namespace

int main(int argc, char** argv) {
    return contend(argc, argv, [](const Contender& contender) {
        LimnerScreen display(contender, rules::width, rules::height);
        Game game(display, contender.seed);
        const Update update = [&](double) { game.update(); };
        contender.playGame([&] { display.step(update); },
                           [&](const std::string& screenshot) { display.show(screenshot, update); }, game.hits);
    });
}
