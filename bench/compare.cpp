// Times the sprites, the whole game and the lit scene on Limner and on its peers. Every one is a program that times its
// own frames in the same way (see support/contender.hpp), and must first show that it draws the same picture.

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
    Words flags{};
    double tolerance;        ///< Of pictureDifference().
    double sdlTolerance = 0; ///< A looser one, for SDL's software renderer.
    /// Flags that make Limner draw a wrong picture, which the tolerance must tell from the right one.
    std::vector<Words> mistakes{{"--seed", "2"}};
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

Shot shoot(const Contest& contest, const Entrant& entrant, const Words& more = {}) {
    const std::string folder = BINARY_FOLDER "/pictures/" + contest.folder;
    std::filesystem::create_directories(folder);
    std::string path = folder + "/" + entrant.name;
    for (const std::string& word : more) path += " " + word;
    path += ".png";
    Figures figures = run(entrant.command + contest.flags + more + Words{"--screenshot", path});
    return {path, limner::readImage(path), figures["hits"]};
}

/// A row for each entrant, with how far its picture is from Limner's.
std::vector<Row> checkPictures(const Part& part, const Contest& contest) {
    progress("checking the pictures");
    const Shot reference = shoot(contest, contest.entrants[0]);
    const double loosest = std::max(contest.tolerance, contest.sdlTolerance);
    std::printf("  a channel may differ by %g of 255\n", contest.tolerance);
    if (loosest > contest.tolerance) std::printf("  in SDL's software, it may differ by %g\n", loosest);
    for (const Words& flags : contest.mistakes) {
        const double wrong = pictureDifference(reference.picture, shoot(contest, contest.entrants[0], flags).picture);
        std::printf("  with %s %s, Limner's differs by %.1f\n", flags[0].c_str(), flags[1].c_str(), wrong);
        if (wrong <= loosest) throw Error("a wrong picture cannot be told from the right one");
    }

    std::vector<Row> rows;
    for (const Entrant& entrant : contest.entrants) {
        Row& row = rows.emplace_back(Row{entrant.name, entrant.isOurs() ? Whose::Ours : Whose::Peers});
        if (!part.wants(entrant.name)) continue;
        const Shot shot = shoot(contest, entrant);
        const double difference = pictureDifference(reference.picture, shot.picture);
        if (difference > (entrant.isSdlSoftware() ? loosest : contest.tolerance))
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
    part.finish("ms", rows,
                {Ratio::higher("cpu's speed against the fastest peer's", fastest / rows[0].median()),
                 Ratio::higher("gl's speed against the fastest GL peer's", fastestOnGl / rows[1].median()),
                 Ratio::lower("cpu's 99th percentile against its median",
                              percentile(frames[0], 99) / percentile(frames[0], 50))});
}

std::string programOf(const std::string& engine, const std::string& scene) {
    return BINARY_FOLDER "/" + engine + "_" + scene;
}

Entrant loveOn(const std::string& scene, const std::string& way) {
    const std::string folder = SOURCE_FOLDER "/bench/love";
    return {"LÖVE " + way, {"love", folder, scene, "--way", way}};
}

std::vector<Entrant> limnerOn(const std::string& scene) {
    return {{"Limner cpu", {programOf("limner", scene), "--renderer", "cpu"}},
            {"Limner gl", {programOf("limner", scene), "--renderer", "gl"}}};
}

/// Limner, and every way of every peer, for the sprites or the game.
std::vector<Entrant> entrantsOf(const std::string& scene) {
    std::vector<Entrant> all = limnerOn(scene);
    all.push_back({"SFML vertex array", {programOf("sfml", scene)}});
    for (const char* way : {"batch", "mesh"}) all.push_back(loveOn(scene, way));
    for (const std::string renderer : {"opengl", "software"})
        for (const char* way : {"copies", "geometry"})
            all.push_back(
                {"SDL2 " + renderer + " " + way, {programOf("sdl", scene), "--renderer", renderer, "--way", way}});
    return all;
}

/// Each peer again, with its back layer in one texture. Baking the other two was slower for every peer, since most of
/// each is clear.
std::vector<Entrant> withBaked(const std::vector<Entrant>& entrants) {
    std::vector<Entrant> all = entrants;
    for (const Entrant& peer : entrants)
        if (!peer.isOurs()) all.push_back({peer.name + ", back baked", peer.command + Words{"--baked", "1"}});
    return all;
}

void compareSprites(Part& part) {
    const std::string count = std::to_string(part.choice.count);
    const auto holdOne = [&](const std::string& name, const std::string& folder, const Words& flags) {
        std::vector<Entrant> entrants = entrantsOf("sprites");
        if (folder != "spin") entrants.push_back({"SDL2 software RLE", {programOf("sdl", "sprites"), "--way", "rle"}});
        // Most renderers filter and round alike, and reach 0.9. SDL's software triangles, which are on whole pixels and
        // unfiltered, reach 23.
        hold(part, {.name = (part.choice.count == 20000 ? "20,000" : count) + " " + name,
                    .folder = folder,
                    .entrants = entrants,
                    .flags = flags + Words{"--count", count},
                    .tolerance = 2,
                    .sdlTolerance = 24});
    };
    holdOne("ordinary sprites", "ordinary", {"--ordinary"});
    holdOne("translucent orbs", "orbs", {});
    holdOne("orbs, rotated, scaled and filtered", "spin", {"--spin"});
}

void compareGames(Part& part) {
    // SDL's software blending, which rounds down, differs by 0.8.
    hold(part, {.name = "The whole game", .folder = "game", .entrants = withBaked(entrantsOf("game")), .tolerance = 1});
}

void compareLit(Part& part) {
    std::vector<Entrant> entrants = limnerOn("lit");
    for (const std::string way : {"shader", "blend"}) {
        entrants.push_back({"SFML " + way, {programOf("sfml", "lit"), "--way", way}});
        entrants.push_back(loveOn("lit", way));
    }
    // The peers' shadows are hard, and their walls are lit to a fixed depth.
    hold(part, {.name = "The lit scene",
                .folder = "lit",
                .entrants = withBaked(entrants),
                .tolerance = 4,
                .mistakes = {{"--seed", "2"}, {"--without", "shadows"}, {"--without", "bloom"}}});
}

} // namespace

int main(int argc, char** argv) {
    return runParts(argc, argv, {{"sprites", compareSprites}, {"game", compareGames}, {"lit", compareLit}});
}
