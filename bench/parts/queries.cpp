#include "box2d_tree.hpp"
#include "parts.hpp"

#include <limner/limner.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>

using namespace limner;

namespace {

constexpr double thingSide = 16;
constexpr double rayLength = 200;

/// What a tick's questions found: the sums of the distances.
struct Answers {
    double rays = 0;
    double nearest = 0;
};

/// Things that fly about a field, one to each 100 pixels square. In each tick, each looks ahead and for its neighbour.
struct Flock {
    explicit Flock(int count) : side(100 * std::sqrt(count)) {
        for (int i = 0; i < count; ++i) {
            Component& c = things.spawn(thingSide, thingSide);
            c.x = world.random.range(0, side);
            c.y = world.random.range(0, side);
            const Point heading = trig::direction(world.random.range(0, 2 * trig::pi)) * 2;
            c.speedX = heading.x;
            c.speedY = heading.y;
            list.push_back(&c);
        }
    }

    static Point aheadOf(const Component& c) { return c.center() + Point{c.speedX, c.speedY} * (rayLength / 2); }

    /// Runs ticks, and gives the microseconds that `ask` took in each, with all the upkeep of its index.
    template <class Ask>
    double time(int ticks, Ask ask) {
        double total = 0;
        Answers answers;
        for (int tick = 0; tick < ticks; ++tick) {
            world.step([&](double) {
                for (Component* c : list) {
                    if (c->x < 0 || c->x > side) c->speedX = std::copysign(c->speedX, -c->x);
                    if (c->y < 0 || c->y > side) c->speedY = std::copysign(c->speedY, -c->y);
                }
                total += microseconds([&] { answers = ask(); });
                if (tick + 1 == ticks) check(answers);
            });
        }
        return total / ticks;
    }

    /// Box2D works in floats, and so differs on a ray that grazes a corner.
    void check(const Answers& answers) const {
        const Answers own = byLimner();
        if (std::abs(answers.rays - own.rays) > 2 * rayLength + own.rays / 1000 ||
            std::abs(answers.nearest / own.nearest - 1) > 1e-3)
            throw std::runtime_error("two indexes gave different answers: " + std::to_string(answers.rays - own.rays) +
                                     " and " + std::to_string(answers.nearest - own.nearest) + " pixels apart");
    }

    Answers byLimner() const {
        Answers answers;
        for (const Component& c : things) {
            const auto hit = things.rayCast(c.center(), aheadOf(c), {.ignoring = &c});
            answers.rays += hit ? hit->distance : rayLength;
            answers.nearest += trig::length(things.nearest(c.center(), {.ignoring = &c})->center() - c.center());
        }
        return answers;
    }

    double side;
    World world;
    Group<> things{world};
    std::vector<Component*> list;
};

/// The tree has no search for the nearest, so this looks in a box that holds a neighbour most of the time, and doubles
/// that until it does.
class Box2dFlock : Box2dTree {
public:
    explicit Box2dFlock(const Flock& flock) : Box2dTree(flock.list) {}

    Answers ask() {
        update();
        Answers answers;
        for (std::size_t i = 0; i < proxies.size(); ++i) {
            asking_ = proxies[i];
            from_ = boxes[asking_].GetCenter();
            fraction_ = 1;
            tree.RayCast(this, {from_, inMetres(Flock::aheadOf(*members[i])), 1});
            answers.rays += fraction_ * rayLength;

            squared_ = b2_maxFloat;
            for (float reach = 40 / pixelsPerMetre; squared_ > reach * reach;) {
                reach *= 2;
                tree.Query(this, {from_ - b2Vec2(reach, reach), from_ + b2Vec2(reach, reach)});
            }
            answers.nearest += pixelsPerMetre * std::sqrt(squared_);
        }
        return answers;
    }

    // NOLINTBEGIN(readability-identifier-naming): Box2D's names
    float RayCastCallback(const b2RayCastInput& input, int proxy) {
        if (proxy == asking_) return -1;
        b2RayCastOutput output{};
        if (b2TestOverlap(boxes[proxy], {from_, from_})) return fraction_ = 0;
        return boxes[proxy].RayCast(&output, input) ? fraction_ = output.fraction : -1;
    }
    bool QueryCallback(int proxy) {
        if (proxy != asking_) squared_ = std::min(squared_, b2DistanceSquared(boxes[proxy].GetCenter(), from_));
        return true;
    }
    // NOLINTEND(readability-identifier-naming)

private:
    int asking_ = 0;
    b2Vec2 from_{};
    float fraction_ = 1;
    float squared_ = 0;
};

} // namespace

void benchQueries(Part& part) {
    for (const int count : {500, 5000, 50'000}) {
        if (!part.begin(std::to_string(count) + " moving things that each cast a ray and ask for their nearest"))
            continue;
        Flock ours(count), theirs(count);
        Box2dFlock tree(theirs);
        const int ticks = 300'000 / count;
        const std::vector<Row> rows = part.inTurns(
            {{"rayCast and nearest", [&] { return ours.time(ticks, [&] { return ours.byLimner(); }); }},
             {"Box2D's dynamic tree", [&] { return theirs.time(ticks, [&] { return tree.ask(); }); }, Whose::Peers}});
        part.finish("us", rows, {Ratio::higher("speed against " + rows[1].name, rows[1].median() / rows[0].median())});
    }
}
