#include "files.hpp"
#include "orbs.hpp"
#include "painter.hpp"
#include "parts.hpp"

#include <cstring>
#include <stdexcept>

using namespace limner;

namespace {

constexpr int orbCount = 200'000;

/// The fields of an Orb that its motion and its drawing read, and no others.
struct PackedOrb {
    explicit PackedOrb(const Orb& orb)
        : x(orb.x), y(orb.y), width(orb.width), height(orb.height), speedX(orb.speedX), speedY(orb.speedY),
          angle(orb.angle), image(orb.image), alpha(orb.alpha), scale(orb.scale), color(orb.color), hidden(orb.hidden),
          flipX(orb.flipX), flipY(orb.flipY) {}

    void move() {
        x += speedX;
        y += speedY;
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

/// Moves, culls and writes the instances in one pass, with no calls.
template <class Object>
class BareLoop {
public:
    /// `look` gives the picture's place in the atlas.
    BareLoop(std::vector<Object> objects, const Quad& look)
        : objects_(std::move(objects)), quads_(objects_.size()), look_(look) {}

    std::span<const Quad> frame() {
        const auto snapped = [](double edge) { return static_cast<float>(static_cast<int>(edge + rounding) - shift); };
        const Quad look = look_;
        Quad* quad = quads_.data();
        for (Object& o : objects_) {
            o.Object::move();
            if (o.hidden || !o.image || o.angle != 0 || o.scale != 1) continue; // this scene has none
            if (o.x + o.width < -1 || o.x > canvasWidth + 1 || o.y + o.height < -1 || o.y > canvasHeight + 1) continue;
            const float across = static_cast<float>(o.width) / 2, down = static_cast<float>(o.height) / 2;
            *quad = look;
            quad->x = snapped(o.x) + across;
            quad->y = snapped(o.y) + down;
            quad->ux = o.flipX ? -across : across;
            quad->vy = o.flipY ? -down : down;
            quad->color = quadColor(o.color, o.alpha, Blend::Normal);
            ++quad;
        }
        return {quads_.data(), quad};
    }

private:
    // To the nearest pixel, as QuadWriter has it.
    static constexpr int shift = 1 << 24;
    static constexpr double rounding = shift + 0.5 - 0.5 / 64;

    std::vector<Object> objects_;
    std::vector<Quad> quads_;
    Quad look_;
};

bool sameInstances(std::span<const Quad> a, std::span<const Quad> b) {
    return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size_bytes()) == 0;
}

} // namespace

/// What the CPU does for `gl` before it calls the driver.
void benchInstances(Part& part) {
    if (!part.begin("The tick, the cull and the instances of 200,000 moving Components")) return;
    World world({.width = canvasWidth, .height = canvasHeight, .seed = 1});
    Random same = world.random;
    const std::vector<Orb> orbs = addOrbs(world, orbCount);
    const auto media = openMedia();
    Painter painter(*media);
    const auto frame = [&]() -> std::span<const Quad> {
        world.step();
        return painter.paint(world, {canvasWidth, canvasHeight}).quads;
    };

    std::vector<Orb> twins = makeOrbs(same, orbCount);
    const std::span<const Quad> first = frame();
    BareLoop packed(std::vector<PackedOrb>(twins.begin(), twins.end()), first.back());
    BareLoop inPlace(std::move(twins), first.back());
    if (!sameInstances(first, packed.frame()) || !sameInstances(first, inPlace.frame()))
        throw std::runtime_error("a bare loop writes other instances");

    const auto timed = [](auto work) {
        return [work] {
            std::vector<double> times(9);
            for (double& time : times) time = microseconds(work) / 1000;
            return percentile(times, 50);
        };
    };
    const std::vector<Row> rows = part.inTurns({
        {"Limner", timed(frame)},
        {"A bare loop over the Components", timed([&] { inPlace.frame(); }), Whose::Peers},
        {"A bare loop over only those fields, packed", timed([&] { packed.frame(); }), Whose::Peers},
    });
    part.finish(
        "ms", rows,
        {Ratio::lower("time against a bare loop's over the Components", rows[0].median() / rows[1].median(), 2),
         Ratio::lower("time against a bare loop's over packed fields", rows[0].median() / rows[2].median(), 2)});
}
