#include "flight.hpp"
#include "parts.hpp"

#include <deque>

using namespace limner;

namespace {

/// A piece shows if its corner is in a box of this size.
constexpr Point shownArea{Flight::width + Flight::tile, Flight::height + Flight::tile};
constexpr int shownPieces = 500;

/// Scenery strewn so that 500 pieces are in a view, on average.
struct SceneryFlight : Flight {
    explicit SceneryFlight(int count) : SceneryFlight(count, shownArea * std::sqrt(1.0 * count / shownPieces)) {}

    /// With only 500 the camera has room for no more than to sway, so that they stay in view.
    SceneryFlight(int count, Point area) : Flight(area + Point{2 - tile, 2 - tile}) {
        const std::vector<TileKind> kinds = tileKinds();
        for (int i = 0; i < count; ++i) {
            Component& piece = scenery.emplace_back(tile, tile, kinds[i % kinds.size()].image);
            piece.x = display.random.range(0, area.x) + 1 - tile;
            piece.y = display.random.range(0, area.y) + 1 - tile;
            display.fake.add(piece);
        }
    }

    std::deque<Component> scenery;
};

} // namespace

void benchMaps(Part& part) {
    if (!part.begin("A scrolling frame of a tile map, with an edit in each")) return;
    TileFlight small(64);
    TileFlight large(4096);
    std::vector<Row> rows = part.inTurns(
        {{"64x64 cells", [&] { return small.flyEditing(); }}, {"4096x4096 cells", [&] { return large.flyEditing(); }}});
    rows[1].peakBytes = large.bytes;
    part.finish("us", rows,
                {Ratio::lower("the large map's frame against the small one's", rows[1].median() / rows[0].median()),
                 Ratio::lower("bytes a cell, with all that drawing it added", large.bytes / (4096 * 4096))});
}

void benchStatic(Part& part) {
    if (!part.begin("1,000,000 static objects with 500 in view, scrolling")) return;
    SceneryFlight few(shownPieces);
    SceneryFlight many(1'000'000);
    const std::vector<Row> rows =
        part.inTurns({{"500 alone", [&] { return few.fly(); }}, {"1,000,000 in all", [&] { return many.fly(); }}});
    part.finish("us", rows, {Ratio::lower("the frame against that of 500 alone", rows[1].median() / rows[0].median())});
}
