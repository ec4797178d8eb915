#pragma once

#include "solid/piece.hpp"

#include <limner/component.hpp>

#include <optional>
#include <vector>

namespace limner {

/// A piece where it is at the end of the tick, and what it is part of.
struct Obstacle {
    Piece piece;
    Point motion{}; ///< How far it has come in this tick.
    Component* component = nullptr;
    TileMap* map = nullptr;
    int n = 0;
    int tx = 0;
    int ty = 0;
    std::uint32_t tid = 0;

    void nameIn(Hit& hit) const;
};

/// The questions that one moving box asks of all that is solid. Its tick is a few small moves in one place, so what
/// lies about there is fetched once. `left` is the share of the tick that moving obstacles still have to go.
class Obstacles {
public:
    struct Strike : Contact {
        Obstacle obstacle;
    };

    explicit Obstacles(World& world) : world_(world) {}

    /// Starts on another component, which is no obstacle to itself.
    void begin(const Component* self, int scene, bool dropping = false);
    std::optional<Strike> cast(const Extent& box, Point move, double left);
    std::optional<Hit> rayCast(Point from, Point to);

    /// Calls `visit(obstacle, gaps)` for each that the box lies in, one-way ones aside.
    template <class Visit>
    void forOverlapping(const Extent& box, double left, Visit visit) {
        fetch(box);
        for (const Obstacle& obstacle : near_) {
            const Extent relative = box + obstacle.motion * left;
            if (obstacle.piece.oneWay || !relative.grown(-slack).touches(obstacle.piece.box)) continue;
            if (const Gaps gaps(relative, obstacle.piece); gaps.widest().width < -slack) visit(obstacle, gaps);
        }
    }

private:
    void fetch(const Extent& area);
    void addObjects(const Extent& area);
    void addTiles(const Extent& area);
    /// Calls `test()` with `near_` holding what lies along each stretch of a move, until it returns a share of the
    /// move that is already covered.
    template <class Test>
    void along(const Extent& box, Point move, Test test);

    World& world_;
    const Component* self_ = nullptr;
    int scene_ = 0;
    bool dropping_ = false;
    Extent fetched_;
    std::vector<Obstacle> near_;
};

} // namespace limner
