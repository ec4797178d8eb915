// Times the parts of a whole game beside what they replace, or at two sizes.

#include "rounds.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <cstdio>

std::vector<double> compareInTurns(const std::vector<Trial>& trials, const char* unit, int rounds) {
    constexpr int turnsInRound = 5;
    std::vector<std::vector<double>> costs(trials.size());
    for (const Trial& trial : trials) trial.run();
    for (int turn = 0; turn < rounds * turnsInRound; ++turn)
        for (std::size_t i = 0; i < trials.size(); ++i) costs[i].push_back(trials[i].run());

    std::vector<double> medians;
    for (std::size_t i = 0; i < trials.size(); ++i) {
        std::sort(costs[i].begin(), costs[i].end());
        medians.push_back(costs[i][costs[i].size() / 2]);
        std::printf("  %-44s %10.2f %s (%.2f to %.2f)\n", trials[i].name.c_str(), medians[i], unit, costs[i].front(),
                    costs[i].back());
    }
    return medians;
}

int main(int argc, char** argv) try {
    const std::vector<std::pair<std::string, void (*)(int)>> benches{
        {"maps", benchMaps}, {"hits", benchHits}, {"particles", benchParticles}, {"spawning", benchSpawning}};
    std::string only;
    int rounds = 5;
    CLI::App flags("Times maps, hits, particles and spawning.", "scripts/bench");
    flags.add_option("name", only, "one of those four")->check(CLI::IsMember(benches));
    flags.add_option("--rounds", rounds, "each is five turns")->capture_default_str()->check(CLI::Range(1, 100));
    flags.add_option("--count,--seconds", "for sprites alone")->take_last();
    CLI11_PARSE(flags, argc, argv);
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    for (const auto& [name, bench] : benches)
        if (only.empty() || only == name) bench(rounds);
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench: %s\n", error.what());
    return 1;
}
