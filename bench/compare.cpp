// Times the sprites and the whole game on Limner and on its peers. Every one is a program that times its own frames in
// the same way (see support/contender.hpp), and must first show that it draws the same picture.

#include "files.hpp"
#include "results.hpp"
#include "strings.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>

namespace {

using limner::Bitmap;
using limner::Error;
using Words = std::vector<std::string>;
/// What a program printed: the numbers after each word.
using Figures = std::map<std::string, std::vector<double>>;

Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

struct Entrant {
    std::string name;
    Words command;

    bool isOurs() const { return name.starts_with("Limner"); }
    bool isSdlSoftware() const { return name.starts_with("SDL2 software"); }
    bool isOnGl() const { return name != "Limner cpu" && !isSdlSoftware(); }
};

struct Contest {
    std::string name;
    std::string folder;            ///< For its pictures.
    std::vector<Entrant> entrants; ///< Limner's cpu and gl come first.
    Words flags;
    double tolerance;                   ///< Of pictureDifference(), for SDL's software renderer.
    double lead;                        ///< The target: how many times as fast as the fastest peer.
    std::optional<double> glLead;       ///< The same among those on GL.
    std::optional<double> steadiness{}; ///< The target for the 99th percentile, in medians.
};

Figures run(Words words) {
    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(word.data());
    argv.push_back(nullptr);

    // To a file, so that this process sleeps while the other is timed.
    const std::string output = BINARY_FOLDER "/figures-" + std::to_string(getpid()) + ".txt";
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child = 0;
    int status = 0;
    const bool succeeded = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ) == 0 &&
                           waitpid(child, &status, 0) == child && status == 0;
    posix_spawn_file_actions_destroy(&actions);

    Figures figures;
    std::ifstream file(output);
    std::string name;
    for (double number = 0; file >> name >> number;) figures[name].push_back(number);
    std::filesystem::remove(output);
    if (!succeeded) throw Error(words[0] + " failed");
    return figures;
}

struct Shot {
    std::string path;
    Bitmap picture;
    std::vector<double> hits; ///< None in a scene that has none.
};

Shot shoot(const Contest& contest, const Entrant& entrant, const std::string& seed = "1") {
    const std::string folder = BINARY_FOLDER "/pictures/" + contest.folder;
    std::filesystem::create_directories(folder);
    const std::string path = folder + "/" + entrant.name + ", seed " + seed + ".png";
    Figures figures = run(entrant.command + contest.flags + Words{"--seed", seed, "--screenshot", path});
    return {path, limner::readImage(path), figures["hits"]};
}

/// The most that any other renderer's picture may differ by. They filter and round alike, and reach 0.9.
constexpr double closeTolerance = 2;

/// A row for each entrant, with how far its picture is from Limner's.
std::vector<Row> checkPictures(const Part& part, const Contest& contest) {
    progress("checking the pictures");
    const Shot reference = shoot(contest, contest.entrants[0]);
    const double another = pictureDifference(reference.picture, shoot(contest, contest.entrants[0], "2").picture);
    const double close = std::min(closeTolerance, contest.tolerance);
    std::printf("  a channel may differ by %g of 255, or %g in SDL's software. Another seed's differs by %.1f\n", close,
                contest.tolerance, another);
    if (another <= contest.tolerance) throw Error("the pictures of so few sprites cannot be told apart");

    std::vector<Row> rows;
    for (const Entrant& entrant : contest.entrants) {
        Row& row = rows.emplace_back(Row{entrant.name, entrant.isOurs() ? Whose::Ours : Whose::Peers});
        if (!part.wants(entrant.name)) continue;
        const Shot shot = shoot(contest, entrant);
        const double difference = pictureDifference(reference.picture, shot.picture);
        if (difference > (entrant.isSdlSoftware() ? contest.tolerance : close))
            throw Error(entrant.name + " draws another picture: see " + shot.path);
        if (shot.hits != reference.hits) throw Error(entrant.name + " counts other hits");
        row.pictureDifference = difference;
    }
    if (!reference.hits.empty()) std::printf("  each counts %.0f hits\n", reference.hits[0]);
    return rows;
}

void hold(Part& part, const Contest& contest) {
    if (!part.begin(contest.name)) return;
    std::vector<Row> rows = checkPictures(part, contest);
    std::vector<std::vector<double>> frames(rows.size());
    // In turns, so that a machine which speeds up or slows down does so for all.
    for (int round = 1; round <= part.choice.rounds; ++round) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            Row& row = rows[i];
            if (!part.wants(row.name)) continue;
            progress("round " + std::to_string(round) + " of " + std::to_string(part.choice.rounds) + ": " + row.name);
            const Figures figures = run(contest.entrants[i].command + contest.flags +
                                        Words{"--seconds", std::to_string(part.choice.seconds)});
            row.turns.push_back(figures.at("median")[0]);
            row.peakBytes = std::max(row.peakBytes.value_or(0), figures.at("peakBytes")[0]);
            frames[i].insert(frames[i].end(), figures.at("frame").begin(), figures.at("frame").end());
            row.p99 = percentile(frames[i], 99);
        }
    }

    double fastest = NAN, fastestOnGl = NAN;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (contest.entrants[i].isOurs()) continue;
        fastest = std::fmin(fastest, rows[i].median());
        if (contest.entrants[i].isOnGl()) fastestOnGl = std::fmin(fastestOnGl, rows[i].median());
    }
    part.finish(
        "ms", rows,
        {Ratio::higher("cpu's speed against the fastest peer's", fastest / rows[0].median(), contest.lead),
         Ratio::higher("gl's speed against the fastest GL peer's", fastestOnGl / rows[1].median(), contest.glLead),
         Ratio::lower("cpu's 99th percentile against its median", percentile(frames[0], 99) / percentile(frames[0], 50),
                      contest.steadiness)});
}

/// Limner, and every way of every peer, for the programs of that scene.
std::vector<Entrant> entrantsOf(const std::string& scene) {
    const auto program = [&](const std::string& engine) { return BINARY_FOLDER "/" + engine + "_" + scene; };
    std::vector<Entrant> all{{"Limner cpu", {program("limner"), "--renderer", "cpu"}},
                             {"Limner gl", {program("limner"), "--renderer", "gl"}},
                             {"SFML vertex array", {program("sfml")}}};
    const std::string lua = SOURCE_FOLDER "/bench/love";
    for (const std::string way : {"batch", "mesh"}) all.push_back({"LÖVE " + way, {"love", lua, scene, "--way", way}});
    for (const std::string renderer : {"opengl", "software"})
        for (const char* way : {"copies", "geometry"})
            all.push_back({"SDL2 " + renderer + " " + way, {program("sdl"), "--renderer", renderer, "--way", way}});
    return all;
}

void compareSprites(Part& part) {
    // SDL's software triangles, on whole pixels and unfiltered, differ by about 16.
    constexpr double tolerance = 24;
    const std::string count = std::to_string(part.choice.count);
    const std::string many = part.choice.count == 20000 ? "20,000" : count;
    std::vector<Entrant> upright = entrantsOf("sprites");
    upright.push_back({"SDL2 software RLE", {BINARY_FOLDER "/sdl_sprites", "--way", "rle"}});
    hold(part, {many + " ordinary sprites", "ordinary", upright, {"--count", count, "--ordinary"}, tolerance, 8, 1});
    hold(part, {many + " translucent orbs", "orbs", upright, {"--count", count}, tolerance, 5, 1});
    hold(part, {many + " orbs, rotated, scaled and filtered",
                "spin",
                entrantsOf("sprites"),
                {"--count", count, "--spin"},
                tolerance,
                3,
                1});
}

void compareGames(Part& part) {
    // Baking the other two layers too was slower for every peer, since most of each is clear.
    std::vector<Entrant> entrants = entrantsOf("game");
    for (const Entrant& peer : entrantsOf("game"))
        if (!peer.isOurs()) entrants.push_back({peer.name + ", back baked", peer.command + Words{"--baked", "1"}});
    // SDL's software blending, which rounds down, differs by 0.8.
    hold(part, {"The whole game", "game", entrants, {}, 1, 3, {}, 2});
}

} // namespace

int main(int argc, char** argv) {
    return runParts(argc, argv, {{"sprites", compareSprites}, {"game", compareGames}});
}
