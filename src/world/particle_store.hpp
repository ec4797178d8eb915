#pragma once

#include <limner/particles.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace limner {

/// Particles, oldest first. The fields that a tick changes are in arrays of floats, stepped four at a time. The others
/// are computed from a particle's age when it is drawn. Dead particles are removed once they are a third of all.
class ParticleStore {
public:
    /// The fields that are constant, or linear in the particle's age. Neighbours that agree in them share one.
    struct Appearance {
        Point origin; ///< Positions are floats relative to this, so they stay precise far from the world's origin.
        Image image;
        float width, height, alpha, alphaFade, scale, scaleFade, spin, life;
        Color color;
        Type type;
        Blend blend;

        friend bool operator==(const Appearance&, const Appearance&) = default;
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
    std::size_t size() const { return lookIndices_.size(); }
    bool isAlive(std::size_t i) const { return get(Life, i) > 0; }
    const Appearance& look(std::size_t i) const { return looks_[lookIndices_[i]]; }
    Motion motion(std::size_t i) const {
        return {get(X, i), get(Y, i), get(SpeedX, i), get(SpeedY, i), look(i).life - get(Life, i)};
    }
    /// Whether two have one look and one age, as those of a burst often do.
    bool areTwins(std::size_t i, std::size_t j) const {
        return lookIndices_[i] == lookIndices_[j] && get(Life, i) == get(Life, j);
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
    std::vector<std::uint32_t> lookIndices_; // one for each particle, in ascending order
    std::size_t living_ = 0;
};

} // namespace limner
