#pragma once

#include "field.hpp"

#include <limner/navigation.hpp>

#include <memory>
#include <optional>

namespace limner {

class Chasers;
class Navigator;

/// Where a chaser is heading. It makes a new plan every few ticks.
struct Plan {
    enum class Kind : std::uint8_t {
        Wait,     ///< There is no path.
        Waypoint, ///< To `waypoint`.
        InSight,  ///< Straight at the target, over open cells.
        Exact,    ///< Straight at the target, where the cells are too coarse to tell the way.
    };

    Kind kind = Kind::Wait;
    int ticksLeft = 0;
    std::uint32_t generation = 0; ///< Of the last way that it followed. Going by an older one could lead it back.
    Point waypoint;
    double beyond = 0; ///< About how many pixels the way goes on from there.
};

/// The chasers that have one target, one lattice and the same options, and so share a flow field. It is a link to the
/// target, if that is a component.
class Pack : public Link {
public:
    /// What a plan depends on.
    struct Member {
        Point at;
        NavGrid::Extent body;
        double stopAt;
        bool crowded;
    };

    /// Whether the options differ only in the body's size.
    bool hasOptions(const PathOptions& other) const;
    bool hasLostTarget() const { return !isToPoint && !target(); }
    /// Makes it like a new one, and keeps its memory.
    void recycle();

    /// In each tick, call this for each member that moves, then prepare(), and then replan().
    void include(Point at, Point size);
    void prepare(Navigator& navigator);
    void replan(Plan& plan, const Member& member);
    /// Null if it has no members that move, or its target is nowhere.
    NavGrid* grid() const { return grid_.get(); }

    const Chasers* owner = nullptr;
    bool isToPoint = false;
    Point goal; ///< The point, or the centre of the component.
    Lattice lattice;
    PathOptions options;
    std::size_t members = 0;

private:
    /// The target's, which is found and given to the field when a plan first needs it in a tick.
    const std::optional<NavGrid::Anchor>& anchor();
    /// The furthest of the next few cells of a way that the member can go straight to, in grid coordinates.
    Point lookAhead(Cell cell, const Member& member) const;

    Aabb included_, crowd_; // the members' centres so far, and in this tick
    Point largest_, size_;  // the members' so far, and in this tick
    bool onMap_ = true;     // once false it stays so, since each change would cost a new field
    std::shared_ptr<NavGrid> grid_;
    std::optional<NavGrid::Anchor> anchor_;
    bool isAnchored_ = false;
    Field field_;
};

} // namespace limner
