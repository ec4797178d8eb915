#pragma once

#include <limner/component.hpp>
#include <limner/plane.hpp>
#include <limner/random.hpp>

#include <cstddef>
#include <list>
#include <memory>
#include <optional>
#include <vector>

namespace limner {

class ParticleStore;

/// In each tick a particle's gravity is added to speedY, both speeds are multiplied by friction, and it moves, turns,
/// fades and shrinks. It ends when its life, its alpha or its scale reaches 0.
struct ParticleOptions {
    double width = 4;
    double height = 4;
    Color color = Color::white();
    Type type = Type::Rect;
    Image image{}; ///< If this is set, the type is Image.
    Blend blend = Blend::Normal;
    int life = 60; ///< In ticks.
    double speedX = 0;
    double speedY = 0;
    double gravity = 0;
    double friction = 0.98;
    double alpha = 1;
    double alphaFade = 0.02;
    double scale = 1;
    double scaleFade = 0;
    double rotationSpeed = 0;

    // For a burst.
    double randomSpeed = 2; ///< For a burst: each speed varies evenly over a range this wide.

    // For a burst or an emitter.
    bool randomLife = false;     ///< Varies `life` from half to one and a half times.
    std::vector<Color> colors{}; ///< If set, each particle takes one of these in place of `color`.

    // For an emitter.
    double rate = 10;          ///< For an emitter: particles a second.
    bool randomSpread = false; ///< For an emitter: adds `speed` in a random direction.
    double speed = 2;
    double randomOffset = 0; ///< For an emitter: particles start anywhere in a square of this side.
};

/// A copy of one particle's state.
struct Particle {
    double x, y, width, height, speedX, speedY, angle, alpha, scale;
    int life;
    Color color;
    Type type;
};

/// A steady source of particles.
struct Emitter {
    double x = 0;
    double y = 0;
    ParticleOptions options;
    bool active = true;

    void start() { active = true; }
    void stop() { active = false; }
    void setPosition(double toX, double toY) { x = toX, y = toY; }

private:
    friend class ParticleSystem;
    double owed_ = 0; // the part of a particle that is due
};

/// The base of ParticleSystem, which decides where and how particles start. It has its own random numbers, and takes
/// none from the game's.
class ParticleSource {
public:
    static constexpr std::size_t maxParticles = 4'000'000;

    ParticleSource(const ParticleSource&) = delete;
    ParticleSource& operator=(const ParticleSource&) = delete;
    virtual ~ParticleSource() = default;

    /// Makes one particle, with its top-left corner at x and y. Bursts, emitters and presets all call this.
    virtual void emit(double x, double y, const ParticleOptions& options = {}) = 0;
    /// Makes `count` particles with random speeds.
    void burst(double x, double y, int count, const ParticleOptions& options = {});
    Random& random() { return random_; }

protected:
    explicit ParticleSource(std::uint64_t seed) : random_(seed) {}

    /// Emits what an emitter makes in that time. `owed` is the part of a particle left over from before.
    void stream(double x, double y, const ParticleOptions& options, double seconds, double& owed);

private:
    void vary(ParticleOptions& each, const ParticleOptions& options);

    Random random_;
};

/// Particles in flat arrays, which are far cheaper than components. They update by themselves, and draw in layer 1 by
/// default. Their random numbers are seeded from the world's.
class ParticleSystem : public Plane, public ParticleSource {
public:
    std::list<Emitter> emitters;

    /// The system belongs to the current scene if that has a name, and otherwise to scene 0 and every named one.
    explicit ParticleSystem(World& world);
    /// The system belongs to that scene. With `std::nullopt`, or null in JavaScript, it belongs to all.
    ParticleSystem(World& world, std::optional<int> scene);
    ~ParticleSystem() override;

    void emit(double x, double y, const ParticleOptions& options = {}) override;
    /// Adds an emitter, which lives until remove() is called.
    Emitter& createEmitter(double x, double y, ParticleOptions options = {});
    void remove(const Emitter& emitter);
    /// Runs this tick's step now, instead of later in the tick.
    void update();
    /// Ends all the particles, and stops the emitters.
    void clear();

    std::size_t count() const;
    /// Copies of all the particles, oldest first.
    std::vector<Particle> particles() const;

    /// For the engine's own use.
    const ParticleStore& internals() const { return *store_; }

private:
    void tick() override { update(); }

    std::unique_ptr<ParticleStore> store_;
    std::optional<std::uint64_t> steppedIn_;
};

/// Ready-made effects, centred on x and y.
namespace move::particles {

/// Presets, each centred on x and y.
void explosion(ParticleSource& system, double x, double y, int count = 30);
void smoke(ParticleSource& system, double x, double y);
void sparkle(ParticleSource& system, double x, double y);
/// Streaks that start anywhere in the 800 pixels to the right of x.
void rain(ParticleSource& system, double x, double y, int count = 1);
void blood(ParticleSource& system, double x, double y, int count = 15);
void magic(ParticleSource& system, double x, double y);

} // namespace move::particles

} // namespace limner
