#include "search.hpp"

#include <utility>

namespace limner {

void Search::begin(NavGrid& grid, Cell source, const CellRange& towards, bool diagonals, std::uint32_t generation) {
    const int across = (grid.width() >> pageShift) + 1;
    const std::size_t pageCount = static_cast<std::size_t>(across) * ((grid.height() >> pageShift) + 1);
    if (generation <= generation_ || across != pagesAcross_ || pageCount != pages_.size()) {
        pagesAcross_ = across;
        pages_.assign(pageCount, 0);
        visits_.clear();
    }
    grid_ = &grid;
    source_ = source;
    towards_ = towards;
    diagonals_ = diagonals;
    generation_ = generation;
    longerRate_ = 2 * grid.cheapest() * straightCost;
    shorterRate_ = 2 * grid.cheapest() * (diagonals ? diagonalCost - straightCost : straightCost);
    closed_ = 0;
    open_.clear();
    relax(source, 0, pack(source));
}

std::uint32_t Search::addPage() {
    constexpr std::size_t pageSize = std::size_t{pageSide} * pageSide;
    visits_.resize(visits_.size() + pageSize);
    return visits_.size() - pageSize + 1;
}

bool Search::fail() {
    grid_->noteFailedSearch(std::exchange(closed_, 0));
    return false;
}

bool Search::reach(Cell cell) {
    if (const Visit* visit = find(cell); visit && visit->mark == 2 * generation_ + 1) return true;
    if (grid_->weight(cell) == blockedWeight || !grid_->mayConnect(source_, cell)) return false;

    const int width = grid_->width();
    std::uint32_t packed = 0;
    while (const Visit* visit = closeNext(packed)) {
        const std::uint32_t cost = visit->cost;
        const Cell from = unpack(packed);
        const Weight* here = grid_->weights() + from.ty * width + from.tx;
        const auto step = [&](int x, int y, std::uint32_t length) __attribute__((always_inline)) {
            const Weight weight = here[y * width + x];
            if (weight == blockedWeight) return false;
            relax({from.tx + x, from.ty + y}, cost + length * (*here + weight), packed);
            return true;
        };
        const bool left = step(-1, 0, straightCost);
        const bool right = step(1, 0, straightCost);
        for (int y = -1; y <= 1; y += 2) {
            if (!step(0, y, straightCost) || !diagonals_) continue;
            if (left) step(-1, y, diagonalCost);
            if (right) step(1, y, diagonalCost);
        }
        if (from == cell) return true;
    }
    return fail();
}

} // namespace limner
