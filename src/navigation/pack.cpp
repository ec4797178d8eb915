#include "pack.hpp"

#include "navigator.hpp"

#include <limner/trig.hpp>

#include <tuple>
#include <utility>

namespace limner {
namespace {

constexpr int ticksPerPlan = 8;
constexpr int cellsLookedAhead = 6;

} // namespace

bool Pack::hasOptions(const PathOptions& other) const {
    const auto rest = [](const PathOptions& o) {
        return std::tie(o.tileCosts, o.areaCosts, o.diagonals, o.smooth, o.cellSize, o.bounds);
    };
    return rest(options) == rest(other);
}

void Pack::recycle() {
    reset();
    isToPoint = false;
    onMap_ = true;
    grid_.reset();
    field_.clear();
}

void Pack::include(Point at, Point size) {
    included_ = included_ | Aabb::around(at);
    largest_ = {std::max(largest_.x, size.x), std::max(largest_.y, size.y)};
}

void Pack::prepare(Navigator& navigator) {
    crowd_ = std::exchange(included_, {});
    size_ = std::exchange(largest_, {});
    if (const Component* chased = target()) goal = chased->hitBox().center();
    isAnchored_ = false;
    if (crowd_.empty() || !isInRange(goal)) return grid_.reset();

    const Aabb ends =
        (crowd_ | Aabb::around(goal)) & Aabb::around(goal).expanded(Navigator::maxSpan / 2 * lattice.side);
    onMap_ = onMap_ && navigator.isOnMap(ends);
    grid_ = navigator.gridFor(lattice, options, ends, onMap_);
    field_.age();
}

const std::optional<NavGrid::Anchor>& Pack::anchor() {
    if (std::exchange(isAnchored_, true)) return anchor_;
    anchor_ = grid_->anchorOf(goal, grid_->extentOf(size_), NavGrid::End::Goal);
    const Cell first = grid_->cellAt(grid_->toGrid({crowd_.left, crowd_.top}));
    const Cell last = grid_->cellAt(grid_->toGrid({crowd_.right, crowd_.bottom}));
    if (anchor_) field_.update(grid_, anchor_->cell, {first.tx, first.ty, last.tx, last.ty}, options.diagonals);
    return anchor_;
}

Point Pack::lookAhead(Cell cell, const Member& member) const {
    const Point at = grid_->toGrid(member.at);
    Point aim = NavGrid::middleOf(cell);
    Cell next = field_.wayFrom(cell).parent();
    // With no diagonals it turns only in the middle of a cell, unless a crowd keeps it from there.
    const Point offset = (NavGrid::middleOf(next) - at) * grid_->side();
    if (!options.diagonals && !member.crowded && std::min(std::abs(offset.x), std::abs(offset.y)) > tolerance)
        return aim;

    const int count = options.smooth && options.diagonals ? cellsLookedAhead : 1;
    Weight cheapest = blockedWeight - 1; // the first step may cross what the way itself crosses
    for (int i = 0; i < count && grid_->isClear(at, NavGrid::middleOf(next), member.body.radius, cheapest); ++i) {
        aim = NavGrid::middleOf(next);
        cheapest = std::min(cheapest, grid_->weight(next));
        next = field_.wayFrom(next).parent();
    }
    return aim;
}

void Pack::replan(Plan& plan, const Member& member) {
    NavGrid& grid = *grid_;
    const Point at = grid.toGrid(member.at);
    const Point gap = grid.toGrid(goal) - at;
    const double cells = std::max(std::abs(gap.x), std::abs(gap.y));
    const bool smooth = options.smooth && options.diagonals;
    const std::optional<NavGrid::Anchor>& end = anchor();
    const auto choose = [&plan](Plan::Kind kind, double ticks = ticksPerPlan) {
        plan.kind = kind;
        plan.ticksLeft = static_cast<int>(ticks);
    };

    const bool isNear = end && cells <= grid.anchorRange() + 1;
    const bool isWithinStop = trig::length(goal - member.at) <= member.stopAt;
    if (end && end->reaches && (smooth || isWithinStop)) {
        const bool fitsAtGoal = grid.fits(at + gap, member.body.radius);
        const Point to = fitsAtGoal ? at + gap : NavGrid::middleOf(end->cell);
        const Weight most = isWithinStop ? blockedWeight - 1 : grid.cheapest();
        // A long line costs more to test, and takes longer to swing into a wall.
        if ((fitsAtGoal || !isNear) && grid.isClear(at, to, member.body.radius, most))
            return choose(Plan::Kind::InSight, ticksPerPlan + cells / 4);
    }
    const auto start = grid.anchorOf(member.at, member.body, NavGrid::End::Start);
    const bool isAtEnd = start && end && start->cell == end->cell;
    if (isNear && (isAtEnd || isWithinStop || (smooth && grid.isUniform()) || !grid.fits(at, member.body.radius)) &&
        grid.canReach(member.at, goal, member.body.half))
        return choose(Plan::Kind::Exact);
    if (!start || !start->reaches) return choose(Plan::Kind::Exact);

    const Search::Visit* way = end ? field_.recentWayFrom(start->cell, plan.generation) : nullptr;
    if (!way) return choose(Plan::Kind::Wait);
    plan.generation = way->generation();
    plan.waypoint = grid.toWorld(lookAhead(start->cell, member));
    plan.beyond = way->cost * grid.side() / plainStepCost -
                  trig::length(plan.waypoint - grid.toWorld(NavGrid::middleOf(start->cell)));
    const bool isAsNearAsItGets = isAtEnd && (!end->reaches || trig::length(plan.waypoint - member.at) <= tolerance);
    choose(isAsNearAsItGets ? Plan::Kind::Wait : Plan::Kind::Waypoint);
}

} // namespace limner
