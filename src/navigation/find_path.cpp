#include <limner/navigation.hpp>

#include "component_access.hpp"
#include "navigator.hpp"

#include <limner/report.hpp>
#include <limner/trig.hpp>

#include <algorithm>
#include <cstdlib>

namespace limner {
namespace {

constexpr std::string_view noPath = "findPath() found no path";

/// A corner of a path, and the lowest weight on the leg that ends at it.
struct Corner {
    Point at;
    Weight cheapest;
};

/// Adds a corner, or moves the last one if the path goes straight on through it.
void extend(std::vector<Corner>& corners, Corner next) {
    Corner& last = corners.back();
    if (next.at == last.at) return;
    const Point in = corners.size() > 1 ? last.at - corners[corners.size() - 2].at : Point{};
    const Point out = next.at - last.at;
    if (in.x * out.y == in.y * out.x && dot(in, out) > 0)
        last = {next.at, std::min(last.cheapest, next.cheapest)};
    else
        corners.push_back(next);
}

/// Adds the corners from a cell that the search has reached to its source, in grid coordinates.
void trace(const Search& search, const NavGrid& grid, Cell cell, std::vector<Corner>& corners) {
    extend(corners, {NavGrid::middleOf(cell), grid.weight(cell)});
    for (Cell next = search.find(cell)->parent(); next != cell; next = search.find(cell = next)->parent()) {
        const Weight cheapest = std::min(grid.weight(cell), grid.weight(next));
        const int x = cell.tx - next.tx;
        const int y = cell.ty - next.ty;
        const int diagonal = std::min(std::abs(x), std::abs(y));
        const Cell bend{next.tx + (x < 0 ? -diagonal : diagonal), next.ty + (y < 0 ? -diagonal : diagonal)};
        extend(corners, {NavGrid::middleOf(bend), cheapest});
        extend(corners, {NavGrid::middleOf(next), cheapest});
    }
}

/// String pulling: drops each corner that a straight line can pass by, on ground no dearer than what it replaces.
void pullTight(std::vector<Corner>& corners, const NavGrid& grid, Point radius) {
    std::size_t kept = 0;
    for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
        Corner& next = corners[i + 1];
        const Weight cheapest = std::min(corners[i].cheapest, next.cheapest);
        if (grid.isClear(corners[kept].at, next.at, radius, cheapest))
            next.cheapest = cheapest;
        else
            corners[++kept] = corners[i];
    }
    if (corners.size() > 1) corners[++kept] = corners.back();
    corners.resize(kept + 1);
}

Path searchPath(Navigator& navigator, Point from, Point to, Point size, const PathOptions& options) {
    navigator.solids.sync();
    const Lattice lattice = navigator.latticeFor(size, options);
    if (std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) > Navigator::maxSpan * lattice.side) {
        report(std::string(noPath) + ": its ends are more than 2048 cells apart. Give it a larger cellSize");
        return {};
    }
    const Aabb ends = Aabb::around(from) | Aabb::around(to);
    NavGrid& grid = *navigator.gridFor(lattice, options, ends, navigator.isOnMap(ends));
    const NavGrid::Extent body = grid.extentOf(size);
    const auto start = grid.anchorOf(from, body, NavGrid::End::Start);
    const auto goal = grid.anchorOf(to, body, NavGrid::End::Goal);
    if (!start || !goal || !start->reaches || !goal->reaches) return {};

    const bool smooth = options.smooth && options.diagonals;
    std::vector<Corner> corners{{grid.toGrid(from), plainWeight}};
    const Corner end{grid.toGrid(goal->end), grid.weight(goal->cell)};
    if (!smooth || !grid.isClear(corners[0].at, end.at, body.radius, grid.cheapest())) {
        // It searches from the goal, so that the parents lead there.
        Search& search = navigator.search;
        const auto [x, y] = start->cell;
        navigator.searches = navigator.searches % Search::maxGeneration + 1;
        search.begin(grid, goal->cell, {x, y, x, y}, options.diagonals, navigator.searches);
        if (!(grid.isUniform() && options.diagonals ? search.jumpToGoal() : search.reach(start->cell))) return {};
        trace(search, grid, start->cell, corners);
    }
    extend(corners, end);
    if (smooth) pullTight(corners, grid, body.radius);

    Path path{.found = true};
    path.points.reserve(corners.size());
    path.points.push_back(from);
    for (std::size_t i = 1; i < corners.size(); ++i) {
        path.points.push_back(i + 1 < corners.size() ? grid.toWorld(corners[i].at) : goal->end);
        path.length += trig::length(path.points[i] - path.points[i - 1]);
    }
    return path;
}

Path pathIgnoring(World& world, Point from, Point to, Point ownSize, const PathOptions& options,
                  const SolidWatcher::Ignored& ignored) {
    if (!isValid(from, noPath) || !isValid(to, noPath) || !areValid(options, noPath)) return {};
    Navigator& navigator = Navigator::of(world);
    navigator.solids.ignore(ignored);
    Path path = searchPath(navigator, from, to, sizeFor({options.width, options.height}, ownSize), options);
    navigator.solids.ignore({});
    return path;
}

Path pathOf(const Component& body, Point to, PathOptions options, const Component* target) {
    World* world = worldFor(body, "findPath()");
    if (!world) return {};
    const Rect box = body.hitBox();
    options.mask &= body.collisionMask;
    return pathIgnoring(*world, box.center(), to, {box.width, box.height}, options, {&body, target});
}

} // namespace

Path findPath(World& world, Point from, Point to, const PathOptions& options) {
    return pathIgnoring(world, from, to, {}, options, {});
}

Path findPath(const Component& body, const Component& target, const PathOptions& options) {
    return pathOf(body, target.hitBox().center(), options, &target);
}

Path findPath(const Component& body, Point to, const PathOptions& options) {
    return pathOf(body, to, options, nullptr);
}

} // namespace limner
