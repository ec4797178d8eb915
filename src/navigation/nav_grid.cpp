// Keeps a NavGrid's cells true to the world.

#include "nav_grid.hpp"

#include "saturated.hpp"
#include "tiles/tile_store.hpp"
#include "world_state.hpp"

#include <algorithm>
#include <cmath>

namespace limner {
namespace {

/// In cells. A level up to this size is covered whole, and of a larger one only the part near a path's ends.
constexpr double maxWholeLevel = 2048;
constexpr double detourInLargeLevel = 256;
constexpr double maxWindow = 3200;

Weight weightOf(double cost) {
    return std::isinf(cost) ? blockedWeight : static_cast<Weight>(cost * plainWeight + 0.5);
}

double longerSideOf(const Aabb& box) {
    return std::max(box.right - box.left, box.bottom - box.top);
}

} // namespace

void NavGrid::setAreaCosts(const std::vector<AreaCost>& costs) {
    for (std::size_t i = 0; i < std::max(costs.size(), areaCosts_.size()); ++i) {
        if (i < costs.size() && i < areaCosts_.size() && costs[i] == areaCosts_[i]) continue;
        if (i < costs.size()) invalidate(Aabb::of(costs[i].area));
        if (i < areaCosts_.size()) invalidate(Aabb::of(areaCosts_[i].area));
    }
    areaCosts_ = costs;
    ++revision_;

    areaExtent_ = {};
    cheapest_ = plainWeight;
    uniform_ = true;
    const auto count = [this](Weight weight) {
        cheapest_ = std::min(cheapest_, weight);
        uniform_ = uniform_ && (weight == plainWeight || weight == blockedWeight);
    };
    for (const TileCost& tile : tileCosts_) count(weightOf(tile.cost));
    for (const auto& [area, cost] : areaCosts_) {
        count(weightOf(cost));
        areaExtent_ = areaExtent_ | Aabb::of(area);
    }
}

Cell NavGrid::cellAt(Point at) const {
    return {static_cast<int>(limited(at.x, 0, width_ - 1)), static_cast<int>(limited(at.y, 0, height_ - 1))};
}

std::pair<Cell, Cell> NavGrid::cellsOver(const Aabb& area) const {
    const Point reach = halfBlock() - Point{linearSlop, linearSlop} * 0.25;
    const Point first = toGrid(Point{area.left, area.top} - reach) + Point{0.5, 0.5};
    const Point last = toGrid(Point{area.right, area.bottom} + reach) - Point{0.5, 0.5};
    return {{static_cast<int>(limited(first.x, 1, width_)), static_cast<int>(limited(first.y, 1, height_))},
            {static_cast<int>(limited(last.x, 0, width_ - 2)), static_cast<int>(limited(last.y, 0, height_ - 2))}};
}

void NavGrid::invalidate(const Aabb& area, bool onlyTileCosts) {
    if (width_ == 0 || area.empty() || (onlyTileCosts && tileCosts_.empty())) return;
    const auto [first, last] = cellsOver({area.left, area.top, area.right + tolerance, area.bottom + tolerance});
    if (first.tx > last.tx || first.ty > last.ty) return;
    for (int y = first.ty / blockSide; y <= last.ty / blockSide; ++y)
        for (int x = first.tx / blockSide; x <= last.tx / blockSide; ++x)
            if (const int block = y * blocksAcross_ + x; std::exchange(isStale_[block], 1) == 0)
                staleBlocks_.push_back(block);
}

void NavGrid::refresh(const Aabb& ends) {
    const double margin = (2 * anchorRange() + 1) * side();
    const Aabb level = fence_ ? Aabb::of(*fence_) : (solids_.extent() | areaExtent_ | ends).expanded(margin);
    const bool isLarge = longerSideOf(level) > (maxWholeLevel + 1) * side();
    const Aabb needed = isLarge ? level & ends.expanded(detourInLargeLevel * side()) : level;
    if (width_ == 0 || !window_.contains(needed)) {
        // The slack lets the ends and the solids move a while before the window must grow again.
        const auto withSlack = [&](const Aabb& box) {
            const double x = 16 * side() + (box.right - box.left) / 8;
            const double y = 16 * side() + (box.bottom - box.top) / 8;
            const Aabb grown{box.left - x, box.top - y, box.right + x, box.bottom + y};
            return fence_ ? grown & level : grown;
        };
        const Aabb both = withSlack(window_ | needed);
        setWindow(!isLarge && longerSideOf(both) <= maxWindow * side() ? both : withSlack(needed));
    }
    for (const int block : staleBlocks_) rasterize(block);
    staleBlocks_.clear();
}

void NavGrid::setWindow(const Aabb& window) {
    window_ = window;
    const Point first{std::floor((window.left - lattice_.origin.x) / side()),
                      std::floor((window.top - lattice_.origin.y) / side())};
    const Point squares = lattice_.origin + first * side();
    width_ = static_cast<int>(limited(std::ceil((window.right - squares.x) / side()), 1, 2 * maxWindow)) + 2;
    height_ = static_cast<int>(limited(std::ceil((window.bottom - squares.y) / side()), 1, 2 * maxWindow)) + 2;
    corner_ = squares + halfBlock() - Point{1.5, 1.5} * side();

    weights_.assign(static_cast<std::size_t>(width_) * height_, blockedWeight);
    rows_.reset(width_, height_);
    columns_.reset(height_, width_);
    regions_.reset(weights_.size());
    ++windowRevision_;
    ++revision_;

    blocksAcross_ = (width_ + blockSide - 1) / blockSide;
    isStale_.assign(static_cast<std::size_t>(blocksAcross_) * ((height_ + blockSide - 1) / blockSide), 1);
    staleBlocks_.resize(isStale_.size());
    std::iota(staleBlocks_.begin(), staleBlocks_.end(), 0);
}

void NavGrid::gatherPatches(const Aabb& area) {
    patches_.clear();
    const auto add = [&](const ConvexPiece& piece, Weight weight) {
        if (!piece.box.touches(area)) return;
        patches_.push_back({piece, weight});
        patches_.back().piece.oneWay = false;
    };
    for (const Obstacle& obstacle : solids_.obstaclesIn(area, lattice_.mask)) add(obstacle.piece, blockedWeight);
    for (const auto& [box, cost] : areaCosts_) add({Aabb::of(box)}, weightOf(cost));
    if (fence_ && !Aabb::of(*fence_).contains(area)) {
        const Aabb in = Aabb::of(*fence_);
        const Aabb out = (in | area).expanded(side());
        for (const Aabb& beyond :
             {Aabb{out.left, out.top, in.left, out.bottom}, Aabb{in.right, out.top, out.right, out.bottom},
              Aabb{out.left, out.top, out.right, in.top}, Aabb{out.left, in.bottom, out.right, out.bottom}})
            add({beyond}, blockedWeight);
    }
    if (tileCosts_.empty()) return;

    World& world = solids_.world();
    world.internals().planes.forEach<TileMap>(world.scene, [&](TileMap& map) {
        const TileStore& store = map.internals();
        for (const TileStore::Layer& layer : store.layers) {
            if (!layer.shown) continue;
            const CellRange range = store.geometry().cellsWithCornersIn(TileStore::cornerArea(layer, area));
            layer.cells.forEach(range, [&](int tx, int ty, TileId id) {
                for (const TileCost& tile : tileCosts_) {
                    if (((tile.id ^ id) & ~tileFlags) != 0) continue;
                    const Transform toWorld = Transform::translation(store.geometry().corner(tx, ty) + layer.offset);
                    for (const ConvexPiece& piece : store.cellPieces()) add(piece.mapped(toWorld), weightOf(tile.cost));
                }
            });
        }
    });
}

void NavGrid::rasterize(int block) {
    isStale_[block] = 0;
    const Cell corner{block % blocksAcross_ * blockSide, block / blocksAcross_ * blockSide};
    const Cell first{std::max(corner.tx, 1), std::max(corner.ty, 1)};
    const Cell last{std::min(corner.tx + blockSide - 1, width_ - 2), std::min(corner.ty + blockSide - 1, height_ - 2)};
    const auto squaresOf = [&](Cell cell) { return Aabb::around(toWorld(middleOf(cell)), halfBlock()); };
    gatherPatches((squaresOf(first) | squaresOf(last)).expanded(tolerance));

    std::array<std::array<Weight, blockSide>, blockSide> heaviest{};
    for (const auto& [piece, weight] : patches_) {
        // A line between two squares overlaps neither, so it is given a width.
        Aabb box = piece.box;
        if (weight == blockedWeight && box.right - box.left < linearSlop) box.right += tolerance;
        if (weight == blockedWeight && box.bottom - box.top < linearSlop) box.bottom += tolerance;
        const auto [from, to] = cellsOver(box);
        for (int y = std::max(from.ty, first.ty); y <= std::min(to.ty, last.ty); ++y) {
            for (int x = std::max(from.tx, first.tx); x <= std::min(to.tx, last.tx); ++x) {
                Weight& most = heaviest[y - corner.ty][x - corner.tx];
                if (weight > most &&
                    !(piece.slanted && Separations(squaresOf({x, y}), piece).widest().gap > -linearSlop / 4))
                    most = weight;
            }
        }
    }
    for (int y = first.ty; y <= last.ty; ++y) {
        for (int x = first.tx; x <= last.tx; ++x) {
            const Weight most = heaviest[y - corner.ty][x - corner.tx];
            setWeight({x, y}, most == 0 ? plainWeight : most);
        }
    }
}

void NavGrid::setWeight(Cell cell, Weight weight) {
    const std::uint32_t index = indexOf(cell);
    const Weight old = std::exchange(weights_[index], weight);
    if (weight == old) return;
    ++revision_;
    if (weight != blockedWeight && old != blockedWeight) return;
    rows_.flip(cell.tx, cell.ty);
    columns_.flip(cell.ty, cell.tx);
    if (weight == blockedWeight) return;
    // With no corner cutting, diagonal steps connect nothing more.
    for (const std::uint32_t next : {index - 1, index + 1, index - width_, index + width_})
        if (weights_[next] != blockedWeight) regions_.join(index, next);
}

void NavGrid::noteFailedSearch(std::size_t cellsSearched) {
    searchedInVain_ += cellsSearched;
    if (searchedInVain_ < weights_.size() / 64) return;
    searchedInVain_ = 0;
    regions_.reset(weights_.size());
    for (std::uint32_t index = 0; index < weights_.size(); ++index) {
        if (weights_[index] == blockedWeight) continue;
        for (const std::uint32_t before : {index - 1, index - width_})
            if (weights_[before] != blockedWeight) regions_.join(index, before);
    }
}

} // namespace limner
