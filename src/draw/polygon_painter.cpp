#include "polygon_painter.hpp"

#include <limner/trig.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace limner {
namespace {

/// The unit vector to the left of the way from `a` to `b`, as seen on screen.
Point leftOf(Point a, Point b) {
    return Point{b.y - a.y, a.x - b.x} * (1 / trig::length(b - a));
}

} // namespace

void PolygonPainter::addOutline(const Transform& toPixels, std::span<const Point> points) {
    for (std::size_t i = 0; i < points.size(); ++i)
        edges_.push_back({toPixels(points[i]), toPixels(points[(i + 1) % points.size()])});
}

// A stroke is a box along each side and a wedge outside each corner, all wound the same way so that they merge.
void PolygonPainter::addStroke(const Transform& toPixels, std::span<const Point> points, double lineWidth) {
    while (points.size() > 1 && points.back() == points.front()) points = points.first(points.size() - 1);
    if (points.size() < 2) return;
    Point before = leftOf(points.back(), points.front());
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Point a = points[i];
        const Point b = points[(i + 1) % points.size()];
        if (a == b) continue;
        const Point left = leftOf(a, b);
        const Point side = left * (lineWidth / 2);
        // Two points are one side, there and back; covering it twice would harden its edges.
        if (points.size() > 2 || i == 0) addOutline(toPixels, std::array{a + side, b + side, b - side, a - side});
        addCorner(toPixels, a, before, left, lineWidth / 2);
        before = left;
    }
}

void PolygonPainter::addCorner(const Transform& toPixels, Point at, Point before, Point after, double halfWidth) {
    constexpr int mostSteps = 32;
    const double turn = trig::atan2(before.x * after.y - before.y * after.x, before.x * after.x + before.y * after.y);
    const double radius = halfWidth * std::sqrt(std::abs(toPixels.determinant()));
    // Enough steps to stay within an eighth of a pixel of the arc.
    const double wanted = std::abs(turn) * std::sqrt(radius) + 1;
    const int steps = wanted < mostSteps ? static_cast<int>(wanted) : mostSteps;
    const Transform advance = Transform::rotation(std::abs(turn) / steps);

    std::array<Point, mostSteps + 2> wedge{at};
    Point spoke = (turn >= 0 ? before : -after) * halfWidth;
    for (int i = 0; i <= steps; ++i, spoke = advance(spoke)) wedge[i + 1] = at + spoke;
    addOutline(toPixels, std::span(wedge).first(steps + 2));
}

void PolygonPainter::paint(Pixel rgba) {
    if (rgba != 0 && chooseWindow()) {
        const Point corner{static_cast<double>(window_.x), static_cast<double>(window_.y)};
        for (const Edge& edge : edges_) accumulate({edge.from - corner, edge.to - corner});
        for (int row = 0; row < window_.height; ++row) paintRow(row, rgba);
    }
    edges_.clear();
}

bool PolygonPainter::chooseWindow() {
    constexpr double farthest = 1e12; // beyond it, a double no longer places a crossing within a pixel
    Point low{farthest, farthest};
    Point high = -low;
    for (const auto& [point, next] : edges_) {
        if (!(std::abs(point.x) < farthest && std::abs(point.y) < farthest)) return false;
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    const auto clipped = [](double at, int size) { return static_cast<int>(std::clamp<double>(at, 0, size)); };
    window_.x = clipped(low.x, writer_.width());
    window_.y = clipped(low.y, writer_.height());
    window_.width = clipped(high.x + 1, writer_.width()) - window_.x;
    window_.height = clipped(high.y + 1, writer_.height()) - window_.y;
    if (window_.empty()) return false;

    wordsPerRow_ = (window_.width + 63) / 64;
    changed_.resize(std::max(changed_.size(), wordsPerRow_ * window_.height));
    changes_.resize(changed_.size() * 64);
    return true;
}

void PolygonPainter::accumulate(Edge edge) {
    const double sign = edge.from.y < edge.to.y ? 1 : -1;
    if (sign < 0) std::swap(edge.from, edge.to);
    const double top = std::max(edge.from.y, 0.0);
    const double bottom = std::min<double>(edge.to.y, window_.height);
    if (bottom - top < 1e-9) return;

    const double slope = (edge.to.x - edge.from.x) / (edge.to.y - edge.from.y);
    for (int row = static_cast<int>(top); row < bottom; ++row) {
        const double y0 = std::max<double>(row, top);
        const double y1 = std::min<double>(row + 1, bottom);
        const double x0 = edge.from.x + (y0 - edge.from.y) * slope;
        const double x1 = edge.from.x + (y1 - edge.from.y) * slope;
        accumulateRow(row, std::min(x0, x1), std::max(x0, x1), sign * (y1 - y0));
    }
}

// An edge covers the part of a pixel to its right, and adds `rise` to the coverage of every later pixel in the row.
void PolygonPainter::accumulateRow(int row, double x0, double x1, double rise) {
    if (x0 >= window_.width) return;
    if (x1 <= 0) return deposit(row, 0, rise);
    x1 = std::max(x1, std::max(x0, 0.0) + 1e-7); // treats a vertical edge as a very steep one
    const double risePerPixel = rise / (x1 - x0);
    if (x0 < 0) deposit(row, 0, -x0 * risePerPixel);
    for (int column = static_cast<int>(std::max(x0, 0.0)); column < x1 && column < window_.width; ++column) {
        const double from = std::max<double>(x0, column);
        const double to = std::min<double>(x1, column + 1);
        const double part = (to - from) * risePerPixel;
        const double missed = (from + to) / 2 - column;
        deposit(row, column, part * (1 - missed));
        deposit(row, column + 1, part * missed);
    }
}

void PolygonPainter::deposit(int row, int column, double amount) {
    if (column >= window_.width) return;
    const std::size_t cell = row * wordsPerRow_ * 64 + column;
    changes_[cell] += static_cast<float>(amount);
    changed_[cell / 64] |= std::uint64_t{1} << (cell % 64);
}

void PolygonPainter::paintRow(int row, Pixel rgba) {
    float winding = 0;
    std::uint32_t level = 0;
    int start = 0;
    const auto endRun = [&](int end) {
        if (level > 0)
            writer_.fill(window_.x + start, window_.y + row, window_.x + end, window_.y + row + 1, faded(rgba, level));
        start = end;
    };

    const std::size_t firstWord = row * wordsPerRow_;
    for (std::size_t word = 0; word < wordsPerRow_; ++word) {
        for (std::uint64_t bits = std::exchange(changed_[firstWord + word], 0); bits != 0; bits &= bits - 1) {
            const int column = static_cast<int>(word * 64) + std::countr_zero(bits);
            winding += std::exchange(changes_[firstWord * 64 + column], 0.0F);
            const auto next = static_cast<std::uint32_t>(0.5F + std::min(std::abs(winding), 1.0F) * 255);
            if (next != level) endRun(column);
            level = next;
        }
    }
    endRun(window_.width);
}

} // namespace limner
