#include "files.hpp"
#include "orbs.hpp"
#include "painter.hpp"
#include "parts.hpp"
#include "worker_pool.hpp"
#include "world_state.hpp"

#include <stdexcept>

using namespace limner;

namespace {

constexpr int orbCount = 1'000'000;

/// Moves by its speeds alone, slowly enough to stay in view for as long as it is timed.
struct Drifter : Component {
    Drifter(const Image& picture, Random& random, bool /*spinning*/) : Component(side, side, picture) {
        constexpr double ticks = 10'000;
        x = random.range(0, canvasWidth - side);
        y = random.range(0, canvasHeight - side);
        speedX = (random.range(0, canvasWidth - side) - x) / ticks;
        speedY = (random.range(0, canvasHeight - side) - y) / ticks;
    }
};

/// The fields of an Orb or a Drifter that its motion and its drawing read, and no others.
template <class Kind>
struct Packed {
    explicit Packed(const Kind& c)
        : x(c.x), y(c.y), width(c.width), height(c.height), speedX(c.speedX), speedY(c.speedY), angle(c.angle),
          image(c.image), alpha(c.alpha), scale(c.scale), color(c.color), hidden(c.hidden), flipX(c.flipX),
          flipY(c.flipY) {}

    void move() {
        x += speedX;
        y += speedY;
        if constexpr (std::same_as<Kind, Drifter>) return;
        if (x < 0 || x > canvasWidth - side) speedX = -speedX;
        if (y < 0 || y > canvasHeight - side) speedY = -speedY;
        angle += spin;
        scale += growth;
        if (scale < 0.5F || scale > 1.5F) growth = -growth;
    }

    double x, y, width, height, speedX, speedY, angle;
    Image image;
    float alpha, scale, spin = 0, growth = 0;
    Color color;
    bool hidden, flipX, flipY;
};

/// Moves, culls and writes the instances in one pass, on one thread.
template <class Object>
class BareLoop {
public:
    explicit BareLoop(std::vector<Object> objects) : objects_(std::move(objects)), instances_(objects_.size()) {}

    std::span<const Instance> frame() {
        Instance* instance = instances_.data();
        for (Object& o : objects_) {
            o.Object::move();
            if (o.hidden || !o.image || o.angle != 0) continue; // these scenes have none
            if (o.x + o.width < -1 || o.x > canvasWidth + 1 || o.y + o.height < -1 || o.y > canvasHeight + 1) continue;
            const float across = static_cast<float>(o.width / 2) * o.scale;
            const float down = static_cast<float>(o.height / 2) * o.scale;
            *instance++ = {.x = static_cast<float>(o.x + o.width / 2 - canvasWidth / 2.0),
                           .y = static_cast<float>(o.y + o.height / 2 - canvasHeight / 2.0),
                           .stepX = static_cast<float>(o.speedX),
                           .stepY = static_cast<float>(o.speedY),
                           .halfWidth = o.flipX ? -across : across,
                           .halfHeight = o.flipY ? -down : down,
                           .color = quadColor(o.color, o.alpha, Blend::Normal),
                           .source = {0, 0, side, side}};
        }
        return {instances_.data(), instance};
    }

private:
    std::vector<Object> objects_;
    std::vector<Instance> instances_;
};

bool drawsTheSame(const DrawList& list, std::span<const Instance> bare) {
    if (list.instanceDraws.size() != 1 || list.instanceDraws[0].range.end != bare.size()) return false;
    const auto ours = list.instanceBuffers[list.instanceDraws[0].buffer].instances.begin();
    return std::equal(bare.begin(), bare.end(), ours, [](const Instance& a, const Instance& b) {
        return a.x == b.x && a.y == b.y && a.halfWidth == b.halfWidth && a.color == b.color;
    });
}

template <class Kind>
std::vector<Kind> makeAll(Random random) {
    const Image picture(orbPath);
    std::vector<Kind> all;
    all.reserve(orbCount);
    for (int i = 0; i < orbCount; ++i) all.emplace_back(picture, random, false);
    return all;
}

template <class Kind>
void compare(Part& part) {
    World world({.width = canvasWidth, .height = canvasHeight, .seed = 1});
    std::vector<Kind> all = makeAll<Kind>(world.random);
    for (Kind& each : all) world.add(each);
    const auto media = openMedia();
    Painter painter(*media);
    WorkerPool workers(0);
    // As a Display has it.
    const auto frame = [&](WorkerPool* threads, bool takesInstances) -> const DrawList& {
        world.internals().workers = threads;
        world.internals().observer = takesInstances ? &painter.instances() : nullptr;
        world.step();
        return painter.paint(world, {.width = canvasWidth, .height = canvasHeight, .takesInstances = takesInstances});
    };

    std::vector<Kind> twins = makeAll<Kind>(world.random);
    BareLoop packed(std::vector<Packed<Kind>>(twins.begin(), twins.end()));
    BareLoop inPlace(std::move(twins));
    for (int tick = 0; tick < 5; ++tick) {
        const DrawList& list = frame(&workers, true);
        for (const std::span<const Instance> bare : {packed.frame(), inPlace.frame()})
            if (tick > 0 && !drawsTheSame(list, bare)) throw std::runtime_error("a bare loop writes other instances");
    }

    const auto timed = [](auto work) {
        return [work] {
            std::vector<double> times(9);
            for (double& time : times) time = microseconds(work) / 1000;
            return percentile(times, 50);
        };
    };
    const std::vector<Row> rows = part.inTurns({
        {"Limner", timed([&] { frame(&workers, true); })},
        {"Limner on one thread", timed([&] { frame(nullptr, true); })},
        {"Limner's quads, as for cpu", timed([&] { frame(&workers, false); })},
        {"A bare loop over the Components", timed([&] { inPlace.frame(); }), Whose::Peers},
        {"A bare loop over only those fields, packed", timed([&] { packed.frame(); }), Whose::Peers},
    });
    part.finish("ms", rows,
                {Ratio::lower("time against a bare loop's over the Components", rows[0].median() / rows[3].median()),
                 Ratio::lower("time against a bare loop's over packed fields", rows[0].median() / rows[4].median())});
}

} // namespace

/// What the CPU does for `gl` before it calls the driver: the tick, the cull and the instances.
void benchInstances(Part& part) {
    if (part.begin("The instances of 1,000,000 Components that move by their speeds")) compare<Drifter>(part);
    if (part.begin("The instances of 1,000,000 Components with their own move()")) compare<Orb>(part);
}
