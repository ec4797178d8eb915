#pragma once

#include "solid/body.hpp"
#include "solid/obstacles.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace limner {

/// Works out, before any body moves, how far each pushable one is to go. A push only adds to a crate's move. The crate
/// is then swept like any body, and before its pusher, so whatever stops it stops them both.
class Pushes {
public:
    /// The most crates that are pushed in a row.
    static constexpr int maxChain = 64;
    /// The indices of a body and of one that it pushes.
    using Edge = std::pair<std::uint32_t, std::uint32_t>;

    void plan(std::span<const Body> bodies, Obstacles& obstacles, int scene);
    void clear() { edges_.clear(); }
    bool empty() const { return edges_.empty(); }
    std::span<const Edge> madeBy(std::uint32_t index) const;
    /// Adds a body's pushes to its component's position. Its carrier must have moved.
    void apply(std::uint32_t index, const Body& body) const;

private:
    /// Right, left, down and up.
    static constexpr std::array<Point, 4> directions{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

    /// `drift` is how far the first pusher's own carrier goes in that direction.
    void push(std::uint32_t index, std::size_t direction, double distance, double drift, int depth);

    std::span<const Body> bodies_;
    Obstacles* obstacles_ = nullptr;
    int scene_ = 0;
    std::vector<std::array<double, 4>> least_; // for each body and direction, the least that it must move
    std::vector<Edge> edges_;
    std::vector<std::pair<std::uint32_t, double>> ahead_; // a stack of bodies in the way, each with its gap
};

} // namespace limner
