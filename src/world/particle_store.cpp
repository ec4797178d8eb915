#include "particle_store.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace limner {
namespace {

float toFloat(double value) {
    return static_cast<float>(std::clamp(value, -1e30, 1e30));
}

/// The ticks after which something that starts at `amount` and loses `fade` in each is gone.
double ticksToFadeOut(double amount, double fade) {
    constexpr double most = 1 << 24; // the largest count that a float holds exactly
    if (!(amount > 0)) return fade < 0 ? most : 0;
    return fade > 0 ? std::min(std::ceil(amount / fade - 1e-9), most) : most;
}

} // namespace

void ParticleStore::add(Point at, const ParticleOptions& o) {
    const auto life = static_cast<float>(
        std::min({1.0 * o.life, ticksToFadeOut(o.alpha, o.alphaFade), ticksToFadeOut(o.scale, o.scaleFade)}));
    if (!(life > 0)) return;
    Appearance look{at,
                    o.image,
                    toFloat(o.width),
                    toFloat(o.height),
                    toFloat(o.alpha),
                    toFloat(o.alphaFade),
                    toFloat(o.scale),
                    toFloat(o.scaleFade),
                    toFloat(o.rotationSpeed),
                    life,
                    o.color,
                    o.image ? Type::Image : o.type,
                    o.blend};
    if (looks_.empty() || looks_.back() != look) looks_.push_back(std::move(look));
    const std::size_t i = size();
    lookIndices_.push_back(static_cast<std::uint32_t>(looks_.size() - 1));
    if (i % lanes == 0) blocks_.emplace_back();
    set(X, i, 0);
    set(Y, i, 0);
    set(SpeedX, i, toFloat(o.speedX));
    set(SpeedY, i, toFloat(o.speedY));
    set(Gravity, i, toFloat(o.gravity));
    set(Friction, i, toFloat(o.friction));
    set(Life, i, life);
    ++living_;
}

void ParticleStore::step() {
    using Ints [[gnu::vector_size(16)]] = std::int32_t;
    // Adding and subtracting 1e-12 flushes a tiny speed to 0. Denormals are slow on many CPUs.
    const auto slowed = [](Floats speed, Floats friction) { return speed * friction + 1e-12F - 1e-12F; };
    Ints living{};
    for (Block& block : blocks_) {
        auto& field = block.field;
        field[SpeedX] = slowed(field[SpeedX], field[Friction]);
        field[SpeedY] = slowed(field[SpeedY] + field[Gravity], field[Friction]);
        field[X] += field[SpeedX];
        field[Y] += field[SpeedY];
        field[Life] -= 1;
        living -= field[Life] > 0; // true is -1
    }
    living_ = living[0] + living[1] + living[2] + living[3];
    if (2 * (size() - living_) > living_) sweep();
}

void ParticleStore::sweep() {
    std::size_t kept = 0;
    std::uint32_t looksKept = 0;
    std::uint32_t lastLook = UINT32_MAX;
    for (std::size_t i = 0; i < size(); ++i) {
        if (!isAlive(i)) continue;
        if (const std::uint32_t look = lookIndices_[i]; std::exchange(lastLook, look) != look && looksKept++ != look)
            looks_[looksKept - 1] = std::move(looks_[look]);
        for (int field = 0; field < FieldCount; ++field) set(field, kept, get(field, i));
        lookIndices_[kept++] = looksKept - 1;
    }
    looks_.resize(looksKept);
    lookIndices_.resize(kept);
    blocks_.resize((kept + lanes - 1) / lanes);
    for (; kept % lanes != 0; ++kept) set(Life, kept, 0);
}

void ParticleStore::clear() {
    blocks_.clear();
    looks_.clear();
    lookIndices_.clear();
    living_ = 0;
}

} // namespace limner
