#include "contender.hpp"

#include "measure.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <cstdio>
#include <fstream>

namespace {

/// getrusage() would count the parent's memory too, which a process has until it execs.
double peakBytes() {
    std::ifstream status("/proc/self/status");
    double kibibytes = 0;
    for (std::string word; status >> word;)
        if (word == "VmHWM:") status >> kibibytes;
    return kibibytes * 1024;
}

} // namespace

void Contender::play(const Frame& frame) const {
    for (int shown = 1; shown <= warmUpFrames; ++shown) frame(shown == warmUpFrames ? screenshot : "");
    if (!screenshot.empty()) return;

    std::vector<double> times;
    for (double total = 0; total < seconds * 1000 || times.size() < leastFrames; total += times.back())
        times.push_back(microseconds([&] { frame({}); }) / 1000);
    std::printf("median %.3f\npeakBytes %.0f\n", percentile(times, 50), peakBytes());
    for (const double time : times) std::printf("frame %.4f\n", time);
}

void Contender::playGame(const std::function<void()>& tick, const Frame& frame) const {
    constexpr int comparedTick = 120;
    for (int ticks = warmUpFrames; ticks < comparedTick; ++ticks) tick();
    play(frame);
}

void Contender::playGame(const std::function<void()>& tick, const Frame& frame, const int& hits) const {
    playGame(tick, frame);
    if (!screenshot.empty()) std::printf("hits %d\n", hits);
}

int contend(int argc, char** argv, const std::function<void(const Contender&)>& run) try {
    Contender c;
    CLI::App flags("Plays a scene, and prints the milliseconds of its frames.");
    flags.option_defaults()->always_capture_default();
    flags.add_option("--count", c.count, "how many sprites")->check(CLI::Range(1, 10'000'000));
    CLI::Option* ordinary = flags.add_flag("--ordinary", c.ordinary, "sprites of several images, in place of orbs");
    flags.add_flag("--spin", c.spin, "rotate, scale and filter the orbs")->excludes(ordinary);
    flags.add_option("--seed", c.seed)->check(CLI::Range(1, 1'000'000'000));
    flags.add_option("--seconds", c.seconds, "how long to time it for")->check(CLI::Range(0.0, 600.0));
    flags.add_option("--screenshot", c.screenshot, "save the picture that is compared, and time nothing");
    flags.add_option("--renderer", c.renderer, "Limner's cpu or gl, or SDL's software or opengl");
    flags.add_flag("--headless", c.headless, "Limner without a window");
    flags.add_option("--way", c.way, "how a peer draws")
        ->check(CLI::IsMember({"copies", "geometry", "rle", "shader", "blend"}));
    flags.add_option("--without", c.without, "what Limner leaves out of the lit scene")
        ->check(CLI::IsMember({"shadows", "bloom"}));
    flags.add_option("--baked", c.baked, "how many of a scene's layers a peer keeps as whole textures")
        ->check(CLI::Range(0, 3));
    CLI11_PARSE(flags, argc, argv);
    run(c);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
    return 1;
}
