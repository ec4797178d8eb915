#include "box2d_tree.hpp"
#include "parts.hpp"

#include <limner/limner.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <stdexcept>

using namespace limner;

namespace {

/// 10,000 bullets and 1,000 enemies that fly about a field and bounce off its edges.
struct Battle {
    explicit Battle(Point size) : field(size) {
        const auto spawn = [&](Group<>& group, int count, double side, double speed) {
            for (int i = 0; i < count; ++i) {
                Component& c = group.spawn(side, side);
                c.x = world.random.range(0, field.x);
                c.y = world.random.range(0, field.y);
                const Point heading = trig::direction(world.random.range(0, 2 * trig::pi)) * speed;
                c.speedX = heading.x;
                c.speedY = heading.y;
            }
        };
        spawn(bullets, 10'000, 4, 10);
        spawn(enemies, 1'000, 32, 2);
        for (Component& c : bullets) bulletList.push_back(&c);
        for (Component& c : enemies) enemyList.push_back(&c);
    }

    /// Runs ticks, and gives the microseconds that `search` took after each. It returns how many hits it found.
    template <class Search>
    double time(int ticks, Search search) {
        double total = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            world.forEach([&](Component& c) {
                if (c.x < 0 || c.x > field.x) c.speedX = std::copysign(c.speedX, -c.x);
                if (c.y < 0 || c.y > field.y) c.speedY = std::copysign(c.speedY, -c.y);
            });
            world.step();
            total += microseconds([&] { hits = search(); });
        }
        // The others work in floats, and so differ on the rare pair that all but touches.
        if (std::abs(hits - byLimner()) > 3) throw std::runtime_error("two searches found different hits");
        return total / ticks;
    }

    int byLimner() const {
        int found = 0;
        bullets.forEachHit(enemies, [&](Component&, Component&) { ++found; });
        return found;
    }

    Point field;
    World world{{.seed = 1}};
    Group<> bullets{world};
    Group<> enemies{world};
    std::vector<Component*> bulletList;
    std::vector<Component*> enemyList;
    int hits = 0;
};

/// As a Limn game does it.
int byCrashWith(const Battle& battle) {
    int found = 0;
    for (const Component* bullet : battle.bulletList)
        for (const Component* enemy : battle.enemyList) found += bullet->crashWith(*enemy) ? 1 : 0;
    return found;
}

/// Brute force at its best: edges in arrays of floats, in a loop without branches that the compiler vectorises. It
/// only counts the hits.
int byPackedBoxes(const Battle& battle) {
    static std::vector<float> lefts, tops, rights, bottoms;
    for (auto* edges : {&lefts, &tops, &rights, &bottoms}) edges->clear();
    for (const Component* enemy : battle.enemyList) {
        lefts.push_back(enemy->x);
        tops.push_back(enemy->y);
        rights.push_back(enemy->x + enemy->width);
        bottoms.push_back(enemy->y + enemy->height);
    }
    int found = 0;
    for (const Component* bullet : battle.bulletList) {
        const float left = bullet->x, top = bullet->y, right = bullet->x + bullet->width,
                    bottom = bullet->y + bullet->height;
        for (std::size_t i = 0; i < lefts.size(); ++i)
            found += int{left <= rights[i]} & int{lefts[i] <= right} & int{top <= bottoms[i]} & int{tops[i] <= bottom};
    }
    return found;
}

/// The enemies in a tree, and a query for each bullet.
class Box2dBattle : Box2dTree {
public:
    explicit Box2dBattle(const Battle& battle) : Box2dTree(battle.enemyList), battle_(battle) {}

    int search() {
        update();
        found_ = 0;
        for (const Component* bullet : battle_.bulletList) tree.Query(this, wanted_ = boxOf(*bullet));
        return found_;
    }

    bool QueryCallback(int proxy) { // NOLINT(readability-identifier-naming): Box2D's name
        found_ += b2TestOverlap(boxes[proxy], wanted_) ? 1 : 0;
        return true;
    }

private:
    const Battle& battle_;
    b2AABB wanted_{};
    int found_ = 0;
};

} // namespace

void benchHits(Part& part) {
    for (const auto& [width, height] : {std::pair{4096, 4096}, {1920, 1080}}) {
        if (!part.begin("All hits among 10,000 moving bullets and 1,000 enemies in " + std::to_string(width) + "x" +
                        std::to_string(height)))
            continue;
        const Point field{1.0 * width, 1.0 * height};
        Battle ours(field), plain(field), packed(field), theirs(field);
        Box2dBattle tree(theirs);
        const std::vector<Row> rows = part.inTurns(
            {{"forEachHit", [&] { return ours.time(30, [&] { return ours.byLimner(); }); }},
             {"brute force with crashWith", [&] { return plain.time(1, [&] { return byCrashWith(plain); }); },
              Whose::Peers},
             {"brute force on packed boxes, vectorised",
              [&] { return packed.time(5, [&] { return byPackedBoxes(packed); }); }, Whose::Peers},
             {"Box2D's dynamic tree", [&] { return theirs.time(30, [&] { return tree.search(); }); }, Whose::Peers}});
        const auto against = [&](const Row& other) {
            return Ratio::higher("speed against " + other.name, other.median() / rows[0].median());
        };
        std::printf("  the last tick had %d hits\n", ours.hits);
        part.finish("us", rows, {against(rows[1]), against(rows[2]), against(rows[3])});
    }
}
