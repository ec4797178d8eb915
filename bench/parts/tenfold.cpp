// Ten times as much of each thing. Memory is what the things add to the heap, so that what is there anyway does not
// flatter the ratio.

#include "flight.hpp"
#include "orbs.hpp"
#include "parts.hpp"
#include "players.hpp"

using namespace limner;

namespace {

/// All in view, headless on `cpu`.
struct Show {
    Show() {
        run();
        bytes_ = -heapBytes();
    }

    /// Microseconds a frame.
    double run() {
        constexpr int frames = 3;
        return microseconds([&] {
                   for (int frame = 0; frame < frames; ++frame) display.frame(display.deltaTime());
               }) /
               frames;
    }
    double end() const { return bytes_; }

protected:
    void weigh() {
        run();
        bytes_ += heapBytes();
    }

    Display display{{.width = canvasWidth, .height = canvasHeight, .headless = true, .seed = 1}};

private:
    double bytes_ = 0;
};

struct OrbShow : Show {
    explicit OrbShow(int count) : orbs(addOrbs(display, count)) { weigh(); }

    std::vector<Orb> orbs;
};

/// Each lives for a second, so that some are born and some die in every tick.
struct ParticleShow : Show {
    explicit ParticleShow(int count) {
        particles.createEmitter(canvasWidth / 2.0, canvasHeight / 2.0,
                                {.color = "orange",
                                 .life = 61,
                                 .alphaFade = 0.01,
                                 .rate = 1.0 * count,
                                 .randomSpread = true,
                                 .randomOffset = 500});
        for (int tick = 0; tick < 120; ++tick) display.step();
        weigh();
    }

    ParticleSystem particles{display};
};

struct TileShow : TileFlight {
    explicit TileShow(int count) : TileFlight(static_cast<int>(std::lround(std::sqrt(count)))) {}

    double run() { return flyEditing(); }
    double end() const { return bytes; }
};

/// A Thing's run() gives a time, and its end() its memory.
template <class Thing>
void compareSizes(Part& part, const std::string& scene, int count, const std::string& few, const std::string& many) {
    if (!part.begin(scene)) return;
    Thing small(count);
    Thing large(10 * count);
    std::vector<Row> rows = part.inTurns({{few, [&] { return small.run(); }}, {many, [&] { return large.run(); }}});
    const double smallBytes = small.end(), largeBytes = large.end();
    rows[0].peakBytes = smallBytes;
    rows[1].peakBytes = largeBytes;
    part.finish(
        "us", rows,
        {Ratio::lower("time", rows[1].median() / rows[0].median()), Ratio::lower("memory", largeBytes / smallBytes)});
}

} // namespace

void benchTenfold(Part& part) {
    compareSizes<OrbShow>(part, "Ten times the objects", 100'000, "a frame of 100,000", "a frame of 1,000,000");
    compareSizes<TileShow>(part, "Ten times the tiles", 1'000'000, "a frame of 1,000,000", "a frame of 10,000,000");
    compareSizes<ParticleShow>(part, "Ten times the particles", 100'000, "a frame of 100,000", "a frame of 1,000,000");
    compareSizes<Gathering>(part, "Ten times the players", 100, "the server's tick for 100",
                            "the server's tick for 1,000");
}
