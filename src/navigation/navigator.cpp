#include "navigator.hpp"

#include "chasers.hpp"
#include "strings.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <cmath>

namespace limner {
namespace {

/// A body that needs more squares than this each way gets larger ones.
constexpr double maxSquares = 16;
/// How many grids are kept that no chaser or flow field uses.
constexpr int maxIdleGrids = 8;

} // namespace

Navigator& Navigator::of(World& world) {
    std::unique_ptr<NavigationHooks>& own = world.internals().navigation;
    if (!own) own = std::make_unique<Navigator>(world);
    return static_cast<Navigator&>(*own);
}

Navigator::Navigator(World& world)
    : solids(world,
             [this](const Aabb& area, bool onlyTileCosts) {
                 for (const auto& grid : grids_) grid->invalidate(area, onlyTileCosts);
             }),
      chasers(std::make_unique<Chasers>(*this)) {}

Navigator::~Navigator() = default;

void Navigator::steer(const Scene& scene) {
    chasers->steer(scene);
}

Lattice Navigator::latticeFor(Point size, const PathOptions& options, CollisionLayers ownMask) const {
    double side = options.cellSize > 0 ? options.cellSize : solids.tiling().side;
    while (std::max(size.x, size.y) > maxSquares * side) side *= 2;
    const auto squares = [side](double length) {
        return std::max(static_cast<int>(std::ceil((length - linearSlop / 8) / side)), 1);
    };
    return {solids.tiling().origin, side, squares(size.x), squares(size.y),
            static_cast<CollisionLayers>(options.mask & ownMask)};
}

const std::shared_ptr<NavGrid>& Navigator::gridFor(const Lattice& lattice, const PathOptions& options, const Aabb& ends,
                                                   bool onMap) {
    const std::optional<Rect> fence = options.bounds || !onMap ? options.bounds : solids.mapBounds().rect();
    // A grid that differs only in its areas is changed to fit, so that a cost which moves does not cost a new grid.
    std::size_t chosen = grids_.size();
    for (std::size_t i = 0; i < grids_.size(); ++i) {
        if (!grids_[i]->isFor(lattice, fence, options.tileCosts)) continue;
        const bool isSame = grids_[i]->areaCosts() == options.areaCosts;
        if (isSame || grids_[i].use_count() == 1) chosen = i;
        if (isSame) break;
    }
    const bool isNew = chosen == grids_.size();
    if (isNew) {
        int idle = 0;
        std::erase_if(grids_, [&idle](const auto& grid) { return grid.use_count() == 1 && ++idle >= maxIdleGrids; });
        chosen = grids_.size();
        grids_.push_back(std::make_shared<NavGrid>(solids, lattice, fence, options.tileCosts));
    }
    for (; chosen > 0; --chosen) std::swap(grids_[chosen], grids_[chosen - 1]);

    NavGrid& grid = *grids_.front();
    if (isNew || grid.areaCosts() != options.areaCosts) grid.setAreaCosts(options.areaCosts);
    grid.refresh(ends);
    return grids_.front();
}

bool areValid(const PathOptions& options, std::string_view caller) {
    const auto check = [caller](bool holds, const char* what, double value, const char* expected) {
        if (!holds) report(std::string(caller) + ": " + what + " is " + numberText(value) + "; expected " + expected);
        return holds;
    };
    const auto checkSide = [&](const char* what, double side) {
        return check(side >= 0 && side <= maxBodySide, what, side, "0 to 1000000");
    };
    const auto checkCost = [&](double cost) {
        return check(cost >= 0.25 && (cost <= 63 || std::isinf(cost)), "a cost", cost, "0.25 to 63, or infinity");
    };
    const auto checkBox = [&](const Rect& box) {
        return isValid({box.x, box.y}, caller) && check(box.width >= 0, "a box's width", box.width, "0 or more") &&
               check(box.height >= 0, "a box's height", box.height, "0 or more");
    };
    const double cell = options.cellSize;
    bool valid = checkSide("width", options.width) && checkSide("height", options.height) &&
                 check(cell == 0 || (cell >= 0.001 && cell <= maxBodySide), "cellSize", cell, "0.001 to 1000000") &&
                 (!options.bounds || checkBox(*options.bounds));
    for (const TileCost& tile : options.tileCosts) valid = valid && checkCost(tile.cost);
    for (const auto& [area, cost] : options.areaCosts) valid = valid && checkCost(cost) && checkBox(area);
    return valid;
}

bool isValid(Point point, std::string_view caller) {
    if (!isInRange(point))
        report(std::string(caller) + ": it was given the point " + numberText(point.x) + ", " + numberText(point.y) +
               "; expected coordinates within 1e12 of 0");
    return isInRange(point);
}

} // namespace limner
