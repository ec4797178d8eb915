// Times the sprites scene on Limner and on its peers. Every one is a program that is timed from outside in the same
// way, and must first show that it draws the same picture.

#include "files.hpp"
#include "words.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <limits>

namespace {

using limner::Bitmap;
using limner::Error;
using Words = std::vector<std::string>;

struct Contender {
    std::string name;
    Words command;
    bool onGl = false;
    double difference = 0; // from Limner's picture
    int frames = 0;
    std::vector<double> times{}; // milliseconds a frame, sorted

    bool isPeer() const { return !name.starts_with("Limner"); }
    double median() const { return times[times.size() / 2]; }
};

constexpr int warmUpFrames = 5;

/// The milliseconds that the whole program takes.
double run(Words words, int frames, const Words& more = {}) {
    words.insert(words.end(), {"--frames", std::to_string(frames)});
    words.insert(words.end(), more.begin(), more.end());
    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);

    const auto start = std::chrono::steady_clock::now();
    pid_t child = 0;
    int status = 0;
    if (posix_spawn(&child, argv[0], nullptr, nullptr, argv.data(), environ) != 0 ||
        waitpid(child, &status, 0) != child || status != 0)
        throw Error(words[0] + " failed");
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// Subtracting a short run takes out start-up, shader compiling and exit.
double frameTime(const Contender& contender, int frames) {
    return (run(contender.command, warmUpFrames + frames) - run(contender.command, warmUpFrames)) / frames;
}

/// The mean difference of a colour channel, out of 255.
double difference(const Bitmap& a, const Bitmap& b) {
    if (a.bounds() != b.bounds()) return 255;
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i)
        for (const int shift : {0, 8, 16})
            sum += std::abs(static_cast<int>((a.pixels[i] >> shift) & 255) -
                            static_cast<int>((b.pixels[i] >> shift) & 255));
    return sum / 3 / static_cast<double>(a.pixels.size());
}

void progress(const std::string& what) {
    std::fprintf(stderr, "  %s\n", what.c_str());
}

void printResults(const std::vector<Contender>& all) {
    double fastest = std::numeric_limits<double>::infinity();
    double fastestOnGl = fastest;
    std::printf("  %-26s %9s %17s %19s\n", "", "ms a frame", "least to most", "picture difference");
    for (const Contender& c : all) {
        std::printf("  %-26s %9.2f %9.2f to %6.2f %18.2f\n", c.name.c_str(), c.median(), c.times.front(),
                    c.times.back(), c.difference);
        if (c.isPeer()) fastest = std::min(fastest, c.median());
        if (c.isPeer() && c.onGl) fastestOnGl = std::min(fastestOnGl, c.median());
    }
    std::printf("  cpu is %.2f times as fast as the fastest peer\n", fastest / all[0].median());
    std::printf("  gl is %.2f times as fast as the fastest GL peer\n\n", fastestOnGl / all[1].median());
    std::fflush(stdout);
}

void compare(const Words& scene, int rounds, double seconds, const std::filesystem::path& pictures) {
    std::vector<Contender> all{
        {"Limner cpu", {LIMNER_SPRITES, "--renderer", "cpu"}},
        {"Limner gl", {LIMNER_SPRITES, "--renderer", "gl"}, true},
        {"SFML vertex array", {SFML_SPRITES}, true},
        {"SDL2 opengl copies", {SDL_SPRITES, "--renderer", "opengl"}, true},
        {"SDL2 opengl geometry", {SDL_SPRITES, "--renderer", "opengl", "--geometry"}, true},
        {"SDL2 software copies", {SDL_SPRITES, "--renderer", "software"}},
        {"SDL2 software geometry", {SDL_SPRITES, "--renderer", "software", "--geometry"}},
    };

    progress("checking the pictures");
    std::filesystem::create_directories(pictures);
    Bitmap reference;
    for (Contender& c : all) {
        c.command.insert(c.command.end(), scene.begin(), scene.end());
        const std::string path = std::filesystem::absolute(pictures / (c.name + ".png")).string();
        run(c.command, warmUpFrames, {"--screenshot", path});
        const Bitmap picture = limner::readImage(path);
        if (reference.pixels.empty()) reference = picture;
        c.difference = difference(reference, picture);
        // SDL's software triangles, on whole pixels and unfiltered, give about 16. Another seed's picture gives 50.
        if (c.difference > 24) throw Error(c.name + " draws another picture: see " + path);
        c.frames = std::max(10, static_cast<int>(seconds * 1000 / std::max(frameTime(c, 20), 1.0)));
    }

    // In turns, so that a machine which speeds up or slows down does so for all.
    for (int round = 1; round <= rounds; ++round) {
        progress("round " + std::to_string(round) + " of " + std::to_string(rounds));
        for (Contender& c : all) c.times.push_back(frameTime(c, c.frames));
    }
    for (Contender& c : all) std::sort(c.times.begin(), c.times.end());
    printResults(all);
}

} // namespace

int main(int argc, char** argv) try {
    int count = 20000;
    int rounds = 5;
    double seconds = 1.5;
    CLI::App flags("Times examples/sprites beside SFML and SDL2.", "scripts/bench");
    flags.add_option("--count", count, "how many sprites")->capture_default_str()->check(CLI::Range(1, 10'000'000));
    flags.add_option("--rounds", rounds, "how often each is timed")->capture_default_str()->check(CLI::Range(1, 100));
    flags.add_option("--seconds", seconds, "the length of a timing")
        ->capture_default_str()
        ->check(CLI::Range(0.1, 60.0));
    CLI11_PARSE(flags, argc, argv);

    Words scene{"--count", std::to_string(count), "--seed", "1"};
    std::printf("%d sprites\n", count);
    compare(scene, rounds, seconds, "pictures/plain");
    scene.emplace_back("--spin");
    std::printf("%d sprites, rotated, scaled and filtered\n", count);
    compare(scene, rounds, seconds, "pictures/spin");
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench: %s\n", error.what());
    return 1;
}
