#pragma once

#include "search.hpp"

#include <memory>

namespace limner {

/// A flow field: a Search from a goal, which runs only as far as it is asked about, and starts again when the goal or
/// the grid has changed.
class Field {
public:
    /// Makes what it has learnt a tick older. Call it before each update().
    void age() {
        clock_ = clock_ % Search::maxGeneration + 1;
        if (clock_ == 1) clear();
    }
    /// Call before asking, if the goal or the grid may have changed. Most questions should be about the cells `near`.
    void update(const std::shared_ptr<NavGrid>& grid, Cell goal, const CellRange& near, bool diagonals);
    /// Lets go of the grid and of all that it has learnt, and keeps its memory.
    void clear();

    /// The cheapest way from a cell, or null if there is none. It is valid until the next question.
    const Search::Visit* exactWayFrom(Cell cell);
    /// The same, or else a way that an earlier search found, no older than the generation `since`. A goal that is far
    /// away has hardly changed its bearing, so the further the cell, the older the way may be.
    const Search::Visit* recentWayFrom(Cell cell, std::uint32_t since);
    /// The way on from a cell that is on a way.
    const Search::Visit& wayFrom(Cell cell) const { return *search_.find(cell); }

private:
    std::shared_ptr<NavGrid> grid_;
    std::uint64_t revision_ = 0;
    std::uint64_t windowRevision_ = 0;
    Cell goal_;
    CellRange near_;
    bool diagonals_ = true;
    bool outdated_ = true;
    std::uint32_t clock_ = 0; // counts the ticks, and gives the generations
    Search search_;
};

} // namespace limner
