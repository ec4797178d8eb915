#pragma once

#include "nav_grid.hpp"
#include "radix_heap.hpp"
#include "tiles/tile_grid.hpp"

#include <algorithm>
#include <vector>

namespace limner {

/// A step costs one of these, times the sum of its two cells' weights. Their ratio is within 0.001% of the root of 2,
/// and whole numbers make every system choose the same path.
inline constexpr std::uint32_t straightCost = 169;
inline constexpr std::uint32_t diagonalCost = 239;
inline constexpr std::uint32_t plainStepCost = straightCost * 2 * plainWeight;

/// A* from one cell of a NavGrid. It can be resumed, so that it finds the way from more and more cells.
///
/// What it learns of cells is kept in pages, which are made as it comes to them. Each visit is marked with its search's
/// generation, so a new search clears nothing, and the old visits can still be read.
class Search {
public:
    struct Visit {
        std::uint32_t cost = 0;
        std::uint32_t mark = 0;         ///< Twice the generation, plus 1 once the cost is final.
        std::uint32_t packedParent = 0; ///< The source is its own parent.

        std::uint32_t generation() const { return mark / 2; }
        Cell parent() const { return unpack(packedParent); }
    };
    static constexpr std::uint32_t maxGeneration = 0x7fffffff;

    /// Starts a search that spreads towards a range of cells. A generation is from 1 to maxGeneration. Unless it is
    /// above the last one, the old visits are dropped.
    void begin(NavGrid& grid, Cell source, const CellRange& towards, bool diagonals, std::uint32_t generation);
    /// Drops the visits, and keeps their memory.
    void forget() { generation_ = maxGeneration + 1; }
    /// Goes on until a cell's cost is final. Returns false if there is no path. The grid must not have changed.
    bool reach(Cell cell);
    /// The same by jump point search, for the one cell that it spreads towards, on a uniform grid with diagonals. The
    /// path from a visit's parent goes diagonally first, and then straight.
    bool jumpToGoal();

    /// Null if no search has come to that cell.
    const Visit* find(Cell cell) const {
        const std::uint32_t page = generation_ > maxGeneration ? 0 : pages_[pageOf(cell)];
        const Visit* visit = page == 0 ? nullptr : &visits_[page - 1 + placeInPage(cell)];
        return visit && visit->mark != 0 ? visit : nullptr;
    }

private:
    static constexpr int pageShift = 4;
    static constexpr int pageSide = 1 << pageShift;
    static constexpr std::uint32_t maxCost = 0xc0000000; // leaves room for a step and an estimate

    static std::uint32_t pack(Cell cell) { return cell.ty << 16 | cell.tx; }
    static Cell unpack(std::uint32_t bits) { return {static_cast<int>(bits & 0xffff), static_cast<int>(bits >> 16)}; }
    int pageOf(Cell cell) const { return (cell.ty >> pageShift) * pagesAcross_ + (cell.tx >> pageShift); }
    static int placeInPage(Cell cell) { return (cell.ty & (pageSide - 1)) * pageSide + (cell.tx & (pageSide - 1)); }

    std::uint32_t addPage();
    [[gnu::always_inline]] Visit& visitOf(Cell cell) {
        std::uint32_t& page = pages_[pageOf(cell)];
        if (page == 0) [[unlikely]]
            page = addPage();
        return visits_[page - 1 + placeInPage(cell)];
    }

    /// The least that the rest of the way could cost.
    [[gnu::always_inline]] std::uint32_t estimate(Cell cell) const {
        const int x = std::max({towards_.left - cell.tx, cell.tx - towards_.right, 0});
        const int y = std::max({towards_.top - cell.ty, cell.ty - towards_.bottom, 0});
        return std::max(x, y) * longerRate_ + std::min(x, y) * shorterRate_;
    }

    [[gnu::always_inline]] void relax(Cell cell, std::uint32_t cost, std::uint32_t parent) {
        Visit& visit = visitOf(cell);
        if (visit.generation() == generation_ && visit.cost <= cost) return;
        visit = {cost, 2 * generation_, parent};
        open_.push(cost + estimate(cell), pack(cell));
    }

    /// Makes the cheapest open cell's cost final, and gives its visit. Null if no cell is open.
    [[gnu::always_inline]] const Visit* closeNext(std::uint32_t& packed) {
        while (open_.pop(packed)) {
            Visit& visit = visitOf(unpack(packed));
            if ((visit.mark & 1) != 0 || visit.cost > maxCost) continue;
            visit.mark |= 1;
            ++closed_;
            return &visit;
        }
        return nullptr;
    }
    bool fail();

    // jump_search.cpp
    template <int StepX, int StepY>
    void jumpStraight(Cell from, std::uint32_t cost, std::uint32_t parent);
    template <int StepX, int StepY>
    void jumpDiagonally(Cell from, std::uint32_t cost, std::uint32_t parent);
    template <int StepX, int StepY>
    void jumpOnwards(Cell from, std::uint32_t cost, std::uint32_t parent);

    NavGrid* grid_ = nullptr;
    Cell source_;
    CellRange towards_;
    bool diagonals_ = true;
    std::uint32_t longerRate_ = 0;
    std::uint32_t shorterRate_ = 0;
    std::uint32_t generation_ = maxGeneration + 1;
    std::size_t closed_ = 0;

    int pagesAcross_ = 0;
    std::vector<std::uint32_t> pages_; // 1 more than the index of each one's first visit, or 0
    std::vector<Visit> visits_;
    RadixHeap open_;
};

} // namespace limner
