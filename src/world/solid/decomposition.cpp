// Trapezoidal decomposition: a vertical line sweeps a polygon, which is a stack of trapezoids between the sides that
// the line crosses. Unlike ear clipping, this works for any outline.

#include "solid/decomposition.hpp"

#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {
namespace {

/// A side of the polygon, from left to right, or downwards if it is vertical.
struct Edge {
    Point from;
    Point to;
    double open = 0; ///< The x at which the trapezoid beneath it began.

    /// Adding 0 turns -0 into 0. The two compare equal, so standard libraries could sort them differently.
    double heightAt(double x) const {
        return (x == to.x ? to.y : from.y + (to.y - from.y) * ((x - from.x) / (to.x - from.x))) + 0.0;
    }
};

class Sweep {
public:
    Sweep(std::span<const Point> points, bool oneWay, std::vector<ConvexPiece>& pieces)
        : oneWay_(oneWay), pieces_(pieces) {
        for (std::size_t i = 0; i < points.size(); ++i) {
            const auto [a, b] = std::minmax(points[i], points[(i + 1) % points.size()], isBefore);
            if (a.x < b.x) edges_.push_back({a, b});
            stops_.push_back({points[i], points[i]});
            if (a.x == b.x) stops_.back() = {a, b};
        }
        const auto byStart = [](const Edge& a, const Edge& b) {
            return a.from != b.from ? isBefore(a.from, b.from) : isBefore(a.to, b.to);
        };
        std::sort(edges_.begin(), edges_.end(), byStart);
        std::sort(stops_.begin(), stops_.end(), byStart);
    }

    /// Cuts every trapezoid at every corner's x, which copes with sides that cross. False if that makes too many.
    bool bySlabs(std::size_t most) {
        std::vector<Edge> active;
        std::vector<std::pair<double, double>> crossings; // the y of each side at the slab's left and right
        auto next = edges_.begin();
        for (std::size_t i = 1; i < stops_.size() && pieces_.size() <= most; ++i) {
            const double left = stops_[i - 1].from.x + 0.0;
            const double right = stops_[i].from.x + 0.0;
            if (left == right) continue;
            for (; next != edges_.end() && next->from.x <= left; ++next) active.push_back(*next);
            std::erase_if(active, [left](const Edge& edge) { return edge.to.x <= left; });
            crossings.clear();
            for (const Edge& edge : active) crossings.emplace_back(edge.heightAt(left), edge.heightAt(right));
            std::sort(crossings.begin(), crossings.end(), [](auto p, auto q) {
                return std::pair(p.first + p.second, p) < std::pair(q.first + q.second, q);
            });
            for (std::size_t k = 1; k < crossings.size(); k += 2) add(left, right, crossings[k - 1], crossings[k]);
        }
        return pieces_.size() <= most;
    }

    /// Cuts only the trapezoids that a corner touches, which makes at most two for each. False if two sides cross.
    bool byCorners() {
        std::vector<Edge> active; // from the top down
        auto next = edges_.begin();
        for (auto stop = stops_.begin(); stop != stops_.end();) {
            // Corners that vertical sides join are one stop.
            const auto [x, top] = stop->from;
            double bottom = top;
            for (; stop != stops_.end() && stop->from.x == x && stop->from.y <= bottom; ++stop)
                bottom = std::max(bottom, stop->to.y);

            const std::size_t first = countAbove(active, x, top - linearSlop) & ~std::size_t{1};
            const std::size_t end = (countAbove(active, x, bottom + linearSlop) + 1) & ~std::size_t{1};
            if (first > end || end > active.size()) return false;
            touched_.assign(active.begin() + static_cast<std::ptrdiff_t>(first),
                            active.begin() + static_cast<std::ptrdiff_t>(end));
            if (!close(x)) return false;
            std::erase_if(touched_, [&, at = x](const Edge& edge) { return edge.to.x == at && edge.to.y <= bottom; });
            for (; next != edges_.end() && next->from.x == x && next->from.y <= bottom; ++next)
                touched_.push_back(*next);
            if (touched_.size() % 2 != 0) return false;
            reopen(x);

            const auto at = active.begin() + static_cast<std::ptrdiff_t>(first);
            active.insert(active.erase(at, at + static_cast<std::ptrdiff_t>(end - first)), touched_.begin(),
                          touched_.end());
        }
        return active.empty();
    }

private:
    static bool isBefore(Point a, Point b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }

    /// A binary search by hand, since sides that cross leave the list unsorted.
    static std::size_t countAbove(const std::vector<Edge>& active, double x, double y) {
        std::size_t low = 0;
        for (std::size_t high = active.size(); low < high;) {
            const std::size_t middle = (low + high) / 2;
            if (active[middle].heightAt(x) < y)
                low = middle + 1;
            else
                high = middle;
        }
        return low;
    }

    bool close(double x) {
        for (std::size_t k = 0; k < touched_.size(); k += 2) {
            const Edge& upper = touched_[k];
            const Edge& lower = touched_[k + 1];
            if (upper.to.x < x || lower.to.x < x || upper.heightAt(x) > lower.heightAt(x) + tolerance) return false;
            if (upper.open < x)
                add(upper.open, x, {upper.heightAt(upper.open), upper.heightAt(x)},
                    {lower.heightAt(upper.open), lower.heightAt(x)});
        }
        return true;
    }

    void reopen(double x) {
        const auto key = [x](const Edge& edge) {
            return std::array{edge.heightAt(x), (edge.to.y - edge.from.y) / (edge.to.x - edge.from.x), edge.to.x,
                              edge.from.x};
        };
        std::sort(touched_.begin(), touched_.end(), [&](const Edge& a, const Edge& b) { return key(a) < key(b); });
        for (Edge& edge : touched_) edge.open = x;
    }

    /// Each side is given by its y at the left and at the right.
    void add(double left, double right, std::pair<double, double> upper, std::pair<double, double> lower) {
        const auto [leftTop, leftBottom] = std::minmax(upper.first, lower.first);
        const auto [rightTop, rightBottom] = std::minmax(upper.second, lower.second);
        pieces_.push_back(
            ConvexPiece::of({{{left, leftTop}, {right, rightTop}, {right, rightBottom}, {left, leftBottom}}}, oneWay_));
    }

    bool oneWay_;
    std::vector<ConvexPiece>& pieces_;
    std::vector<Edge> edges_;   // those that are not vertical, by their starts
    std::vector<Edge> stops_;   // each corner, or the vertical side that it starts, in the same order
    std::vector<Edge> touched_; // scratch
};

} // namespace

void decompose(std::span<const Point> points, bool closed, bool oneWay, std::vector<ConvexPiece>& pieces,
               std::size_t most) {
    if (!closed || points.size() < 3) {
        for (std::size_t i = 1; i < points.size() && pieces.size() <= most; ++i)
            pieces.push_back(ConvexPiece::of({points[i - 1], points[i], points[i], points[i - 1]}, oneWay));
        return;
    }
    for (const Point point : points) {
        // Beyond this a crossing could overflow into NaN, which cannot be sorted.
        if (!(std::abs(point.x) + std::abs(point.y) < 1e150))
            return report("a solid polygon was ignored: it has the point " + numberText(point.x) + ", " +
                          numberText(point.y) + "; expected finite coordinates");
    }

    // Slabs suit most outlines, but a ragged one has about as many in each as it has corners.
    Sweep sweep(points, oneWay, pieces);
    const std::size_t before = pieces.size();
    if (sweep.bySlabs(std::min(most, before + 2 * points.size() + 1024))) return;
    pieces.resize(before);
    if (sweep.byCorners()) return;
    pieces.resize(before);
    sweep.bySlabs(most);
}

} // namespace limner
