#pragma once

#include "bitmap.hpp"

#include <limner/trig.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace limner {

/// A sprite, box or circle in the world. gl's vertex shader makes a Quad of it: it interpolates, turns, applies the
/// camera, and snaps as QuadWriter does. So one upload serves every frame until the next tick.
struct Instance {
    static constexpr double unitsInRadian = 65536 / (2 * trig::pi);

    float x = 0, y = 0;                  ///< The centre, from an origin near the view, so that floats are exact enough.
    float stepX = 0, stepY = 0;          ///< How far the last tick moved it.
    float halfWidth = 0, halfHeight = 0; ///< Negative if it is flipped.
    std::int16_t angle = 0;              ///< In 65536ths of a turn, like the next.
    std::int16_t stepAngle = 0;
    Pixel color = 0;
    /// As a Quad's. A shape has no width there, and its x is 0 for a box and 1 for a circle.
    std::array<std::uint16_t, 4> source{};
};
static_assert(sizeof(Instance) == 40);

/// The most that some instances ask of a shader.
enum class Detail : std::uint8_t {
    Crisp,  ///< Each is a Fill or a Copy.
    Smooth, ///< None is an Ellipse.
    Round,
};

/// Instances that a renderer uploads together.
struct InstanceBuffer {
    struct Range {
        std::size_t first = 0;
        std::size_t end = 0;
    };

    std::vector<Instance> instances;
    std::vector<Range> used;    ///< In order. No other instance is drawn.
    std::uint64_t revision = 1; ///< It changes whenever those do, and is never 0.
};

/// What a quad of Primitive::Instances stands for: a part of a buffer, seen through a camera.
struct InstanceDraw {
    static constexpr std::uint16_t noPage = 0xffff;

    std::size_t buffer = 0;
    InstanceBuffer::Range range;
    std::uint16_t page = noPage;
    Detail detail = Detail::Crisp;
    bool nearest = false;
    Point origin;      ///< Where the instances' origin is, in the view's pixels.
    Point xAxis;       ///< The same for a step of 1 along their x.
    double behind = 0; ///< The fraction of each step that is not shown yet.
};

} // namespace limner
