#include "bare_blend.hpp"
#include "cpu/cpu_renderer.hpp"
#include "files.hpp"
#include "orbs.hpp"
#include "painter.hpp"
#include "parts.hpp"

#include <stdexcept>

using namespace limner;

/// Each goes from where the sprites are to the frame's pixels, clear included. Ticks and presentation are left out.
void benchBlend(Part& part) {
    if (!part.begin("Drawing 20,000 sprites")) return;
    World world({.width = canvasWidth, .height = canvasHeight, .seed = 1});
    const std::vector<Orb> orbs = addOrbs(world, 20'000);
    const auto media = openMedia();
    Painter painter(*media);
    painter.background().set(Side::Bottom, orbsBackground, orbsBackground);
    CpuRenderer alone(1), together;
    Bitmap frame(canvasWidth, canvasHeight);
    const auto paint = [&]() -> const DrawList& { return painter.paint(world, {canvasWidth, canvasHeight}); };
    const auto render = [&](CpuRenderer& by, const DrawList& list) { by.render(list, {frame.row(0), frame.width}); };

    BareBlend bare(canvasWidth, canvasHeight, premultiplied(orbsBackground), readImage(orbPath));
    std::vector<BareBlend::Place> places;
    const auto step = [&] {
        world.step();
        places.clear();
        for (const Orb& orb : orbs)
            places.push_back({static_cast<int>(std::lround(orb.x)), static_cast<int>(std::lround(orb.y))});
    };

    step();
    render(alone, paint());
    std::vector<double> differences;
    for (const auto way : {&BareBlend::drawDirectly, &BareBlend::drawInBands}) {
        (bare.*way)(places);
        // A few are a pixel apart, since Limner first rounds a place to a 64th.
        differences.push_back(pictureDifference(frame, bare.picture()));
        if (differences.back() > 1) throw std::runtime_error("the bare loop draws another picture");
    }

    const DrawList* list = nullptr;
    const auto timed = [&](auto draw, bool painted = false) {
        return [&, draw, painted] {
            std::vector<double> times(21);
            for (double& time : times) {
                step();
                if (painted) list = &paint();
                time = microseconds(draw);
            }
            return percentile(times, 50);
        };
    };
    const std::string loop = std::string("A bare ") + BareBlend::instructionSet() + " loop";
    std::vector<Row> rows = part.inTurns({
        {"Limner, one thread", timed([&] { render(alone, paint()); })},
        {"Limner, one thread, from a ready DrawList", timed([&] { render(alone, *list); }, true)},
        {"Limner, all threads", timed([&] { render(together, paint()); })},
        {loop, timed([&] { bare.drawDirectly(places); }), Whose::Peers},
        {loop + ", in bands", timed([&] { bare.drawInBands(places); }), Whose::Peers},
    });
    rows[3].pictureDifference = differences[0];
    rows[4].pictureDifference = differences[1];
    const double best = std::fmin(rows[3].median(), rows[4].median());
    part.finish("us", rows,
                {Ratio::lower("one thread's time against the faster bare loop's", rows[0].median() / best),
                 Ratio::lower("the same from a ready DrawList", rows[1].median() / best),
                 Ratio::lower("all threads' time against that loop's, on one", rows[2].median() / best)});
}
