#include <limner/navigation.hpp>

#include "field.hpp"
#include "navigator.hpp"
#include "world_state.hpp"

#include <limner/trig.hpp>

namespace limner {
namespace {

constexpr std::string_view noFlow = "a FlowField has no path";

} // namespace

struct FlowField::State {
    std::shared_ptr<World*> world;
    PathOptions options;
    Point goal;
    bool isUsable = false;

    std::optional<std::uint64_t> updatedIn{}; // the tick
    bool onMap = true;
    Aabb asked{}; // bounds the goal and the questions since it was set
    std::shared_ptr<NavGrid> grid{};
    std::uint64_t revision = 0; // the grid's, since others may refresh it within a tick
    NavGrid::Extent body{};
    std::optional<NavGrid::Anchor> anchor{};
    Field field{};

    void update(World& owner) {
        updatedIn = owner.internals().sceneTicks;
        Navigator& navigator = Navigator::of(owner);
        navigator.solids.sync();
        const Point size = {options.width, options.height};
        const Lattice lattice = navigator.latticeFor(size, options);
        const Aabb ends = asked & Aabb::around(goal).expanded(Navigator::maxSpan / 2 * lattice.side);
        onMap = onMap && navigator.isOnMap(ends);
        grid = navigator.gridFor(lattice, options, ends, onMap);
        body = grid->extentOf(size);
        anchor = grid->anchorOf(goal, body, NavGrid::End::Goal);
        if (anchor && !anchor->reaches) anchor.reset();
        field.age();
        if (anchor) field.update(grid, anchor->cell, {0, 0, grid->width(), grid->height()}, options.diagonals);
        revision = grid->revision();
    }

    /// The cell by which a body leaves a point, and the way from it, which is null if there is no path.
    std::pair<Cell, const Search::Visit*> wayFrom(Point from) {
        if (!*world || !isUsable || !isValid(goal, noFlow) || !isValid(from, noFlow)) return {};
        const bool isNew =
            !asked.contains(Aabb::around(from)) && !(grid && grid->fits(grid->toGrid(from), body.radius));
        asked = asked | Aabb::around(from) | Aabb::around(goal);
        if (isNew || updatedIn != (*world)->internals().sceneTicks || grid->revision() != revision) update(**world);
        const auto start = anchor ? grid->anchorOf(from, body, NavGrid::End::Start) : std::nullopt;
        if (!start || !start->reaches) return {};
        return {start->cell, field.exactWayFrom(start->cell)};
    }
};

FlowField::FlowField(World& world, Point goal, const PathOptions& options)
    : state_(std::make_unique<State>(State{world.internals().self, options, goal, areValid(options, noFlow)})) {}

FlowField::FlowField(FlowField&& other) noexcept = default;
FlowField& FlowField::operator=(FlowField&& other) noexcept = default;
FlowField::~FlowField() = default;

Point FlowField::goal() const {
    return state_->goal;
}

void FlowField::setGoal(Point to) {
    if (to == state_->goal) return;
    state_->goal = to;
    state_->asked = {};
    state_->updatedIn.reset();
}

Point FlowField::direction(Point from) {
    State& state = *state_;
    const auto [cell, way] = state.wayFrom(from);
    if (!way || !state.anchor) return {};
    NavGrid& grid = *state.grid;
    const Point at = grid.toGrid(from);
    const Point end = state.anchor->end;
    const bool isLastStep = way->parent() == state.anchor->cell;

    Point aim = grid.toWorld(NavGrid::middleOf(cell));
    if (isLastStep && (way->cost == 0 || state.options.diagonals) && grid.canReach(from, end, state.body.half))
        aim = end;
    else if (const Point next = NavGrid::middleOf(way->parent()); grid.isClear(at, next, state.body.radius))
        aim = grid.toWorld(next);
    const double distance = trig::length(aim - from);
    return distance > linearSlop ? (aim - from) * (1 / distance) : Point{};
}

double FlowField::cost(Point from) {
    const Search::Visit* way = state_->wayFrom(from).second;
    return way ? way->cost * state_->grid->side() / plainStepCost : Aabb::infinity;
}

} // namespace limner
