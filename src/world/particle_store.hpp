#pragma once

#include <limner/particles.hpp>

#include <array>
#include <cstddef>
#include <vector>

namespace limner {

/// Particles, oldest first. The fields that a tick changes are in arrays of floats, stepped four at a time. The others
/// are computed from a particle's age when it is drawn. Dead particles are removed once they are a third of all.
class ParticleStore {
public:
    /// The fields that are constant, or linear in the particle's age.
    struct Appearance {
        Point origin; ///< Positions are floats relative to this, so they stay precise far from the world's origin.
        Image image;
        float width, height, alpha, alphaFade, scale, scaleFade, spin, life;
        Color color;
        Type type;
        Blend blend;
    };
    struct Motion {
        float x, y; ///< From the origin.
        float speedX, speedY;
        float age; ///< Ticks.
    };

    void add(Point at, const ParticleOptions& options);
    void step();
    void clear();
    std::size_t count() const { return living_; }

    /// How many places there are, those of dead particles included.
    std::size_t size() const { return looks_.size(); }
    bool isAlive(std::size_t i) const { return get(Life, i) > 0; }
    const Appearance& look(std::size_t i) const { return looks_[i]; }
    Motion motion(std::size_t i) const {
        return {get(X, i), get(Y, i), get(SpeedX, i), get(SpeedY, i), looks_[i].life - get(Life, i)};
    }

private:
    /// The compilers' own vectors: one register on x86-64, ARM and WebAssembly alike, with no dispatch at run time.
    using Floats [[gnu::vector_size(16)]] = float;
    static constexpr std::size_t lanes = 4;
    enum Field : std::uint8_t { X, Y, SpeedX, SpeedY, Gravity, Friction, Life, FieldCount };
    /// Four particles. Lanes past the last particle are dead.
    struct Block {
        Floats field[FieldCount]; // NOLINT(modernize-avoid-c-arrays): a template would drop the vector's attribute
    };

    float get(int field, std::size_t i) const { return blocks_[i / lanes].field[field][i % lanes]; }
    void set(int field, std::size_t i, float value) { blocks_[i / lanes].field[field][i % lanes] = value; }
    void sweep();

    std::vector<Block> blocks_;
    std::vector<Appearance> looks_;
    std::size_t living_ = 0;
};

} // namespace limner
