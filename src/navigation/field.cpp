#include "field.hpp"

#include <cstdlib>
#include <utility>

namespace limner {

void Field::update(const std::shared_ptr<NavGrid>& grid, Cell goal, const CellRange& near, bool diagonals) {
    constexpr int teleport = 8; // cells
    if (grid != grid_ || grid->windowRevision() != windowRevision_ ||
        std::max(std::abs(goal.tx - goal_.tx), std::abs(goal.ty - goal_.ty)) > teleport) {
        clear();
        grid_ = grid;
        windowRevision_ = grid->windowRevision();
    }
    outdated_ = outdated_ || goal != goal_ || grid->revision() != revision_;
    revision_ = grid->revision();
    goal_ = goal;
    near_ = near;
    diagonals_ = diagonals;
}

void Field::clear() {
    grid_.reset();
    search_.forget();
    outdated_ = true;
}

const Search::Visit* Field::exactWayFrom(Cell cell) {
    if (std::exchange(outdated_, false)) {
        // The old ways are of use only to others, and would fill the memory of many lone chasers' fields.
        if (near_.left == near_.right && near_.top == near_.bottom) search_.forget();
        search_.begin(*grid_, goal_, near_, diagonals_, clock_);
    }
    return search_.reach(cell) ? search_.find(cell) : nullptr;
}

const Search::Visit* Field::recentWayFrom(Cell cell, std::uint32_t since) {
    constexpr std::uint32_t costPerTickOfAge = 2 * plainStepCost;
    const Search::Visit* visit = search_.find(cell);
    if (visit && visit->generation() >= since && clock_ - visit->generation() <= visit->cost / costPerTickOfAge &&
        grid_->isClear(NavGrid::middleOf(cell), NavGrid::middleOf(visit->parent()), {0.25, 0.25}))
        return visit;
    return exactWayFrom(cell);
}

} // namespace limner
