// Jump point search, after Harabor and Grastien, in its form with no corner cutting. Of equal paths it follows only the
// one that takes its diagonal steps first. Such a path turns only where a wall ends, so no other cell is queued.

#include "search.hpp"

namespace limner {

template <int StepX, int StepY>
[[gnu::always_inline]] inline void Search::jumpStraight(Cell from, std::uint32_t cost, std::uint32_t parent) {
    auto [distance, blocked] =
        StepX != 0 ? grid_->rows().scan<StepX>(from.tx, from.ty) : grid_->columns().scan<StepY>(from.ty, from.tx);
    if (StepX != 0 ? from.ty == towards_.top : from.tx == towards_.left) [[unlikely]] {
        const int toGoal = (towards_.left - from.tx) * StepX + (towards_.top - from.ty) * StepY;
        if (toGoal > 0 && toGoal < distance) {
            distance = toGoal;
            blocked = false;
        }
    }
    if (!blocked)
        relax({from.tx + distance * StepX, from.ty + distance * StepY}, cost + distance * plainStepCost, parent);
}

template <int StepX, int StepY>
void Search::jumpDiagonally(Cell from, std::uint32_t cost, std::uint32_t parent) {
    const int down = StepY * grid_->width();
    const Weight* here = grid_->weights() + from.ty * grid_->width() + from.tx;
    for (; (here[StepX] | here[down] | here[down + StepX]) != blockedWeight; here += down + StepX) {
        from = {from.tx + StepX, from.ty + StepY};
        cost += diagonalCost * 2 * plainWeight;
        if (from == Cell{towards_.left, towards_.top}) return relax(from, cost, parent);
        jumpStraight<StepX, 0>(from, cost, parent);
        jumpStraight<0, StepY>(from, cost, parent);
    }
}

/// For a jump point that was reached in that direction.
template <int StepX, int StepY>
[[gnu::always_inline]] inline void Search::jumpOnwards(Cell from, std::uint32_t cost, std::uint32_t parent) {
    constexpr int sideX = StepX == 0 ? 1 : 0;
    constexpr int sideY = StepY == 0 ? 1 : 0;
    const Weight* here = grid_->weights() + from.ty * grid_->width() + from.tx;
    const int ahead = StepY * grid_->width() + StepX;
    const int side = sideY * grid_->width() + sideX;
    jumpStraight<StepX, StepY>(from, cost, parent);
    if (here[side - ahead] == blockedWeight && here[side] != blockedWeight) {
        jumpStraight<sideX, sideY>(from, cost, parent);
        jumpDiagonally<StepX + sideX, StepY + sideY>(from, cost, parent);
    }
    if (here[-side - ahead] == blockedWeight && here[-side] != blockedWeight) {
        jumpStraight<-sideX, -sideY>(from, cost, parent);
        jumpDiagonally<StepX - sideX, StepY - sideY>(from, cost, parent);
    }
}

bool Search::jumpToGoal() {
    const Cell goal{towards_.left, towards_.top};
    if (!grid_->mayConnect(source_, goal)) return false;

    std::uint32_t packed = 0;
    while (const Visit* visit = closeNext(packed)) {
        const Cell from = unpack(packed);
        if (from == goal) return true;
        const std::uint32_t cost = visit->cost;
        const int x = from.tx - visit->parent().tx;
        const int y = from.ty - visit->parent().ty;
        const bool isSource = from == source_;
        if (isSource) {
            jumpDiagonally<1, 1>(from, cost, packed);
            jumpDiagonally<1, -1>(from, cost, packed);
            jumpDiagonally<-1, 1>(from, cost, packed);
            jumpDiagonally<-1, -1>(from, cost, packed);
        }
        if (x > std::abs(y) || isSource) jumpOnwards<1, 0>(from, cost, packed);
        if (-x > std::abs(y) || isSource) jumpOnwards<-1, 0>(from, cost, packed);
        if (y > std::abs(x) || isSource) jumpOnwards<0, 1>(from, cost, packed);
        if (-y > std::abs(x) || isSource) jumpOnwards<0, -1>(from, cost, packed);
    }
    return fail();
}

} // namespace limner
