#include "results.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <nlohmann/json.hpp>

#include <cstdio>
#include <filesystem>
#include <fstream>

namespace {

using Json = nlohmann::ordered_json;

Json toJson(const Row& row) {
    Json json{{"name", row.name},
              {"ours", row.whose == Whose::Ours},
              {"median", row.median()},
              {"least", percentile(row.turns, 0)},
              {"most", percentile(row.turns, 100)}};
    if (row.p99) json["p99"] = *row.p99;
    if (row.peakBytes) json["peakBytes"] = *row.peakBytes;
    if (row.pictureDifference) json["pictureDifference"] = *row.pictureDifference;
    return json;
}

Json toJson(const Ratio& ratio) {
    return {{"name", ratio.name},
            {"value", ratio.value},
            {"better", ratio.better == Ratio::Better::Higher ? "higher" : "lower"}};
}

Json toJson(const SceneResult& scene) {
    Json json{{"name", scene.name}, {"unit", scene.unit}, {"rows", Json::array()}, {"ratios", Json::array()}};
    for (const Row& row : scene.rows) json["rows"].push_back(toJson(row));
    for (const Ratio& ratio : scene.ratios) json["ratios"].push_back(toJson(ratio));
    if (!scene.skipped.empty()) json["skipped"] = scene.skipped;
    return json;
}

void print(const Row& row, const std::string& unit) {
    // A terminal's columns are characters, and printf's are bytes.
    const auto extraBytes = std::count_if(row.name.begin(), row.name.end(), [](char c) { return (c & 0xc0) == 0x80; });
    std::printf("  %-*s %9.2f %s (%.2f to %.2f)", 46 + static_cast<int>(extraBytes), row.name.c_str(), row.median(),
                unit.c_str(), percentile(row.turns, 0), percentile(row.turns, 100));
    if (row.p99) std::printf(", 99th percentile %.2f", *row.p99);
    if (row.peakBytes) std::printf(", %.1f MB", *row.peakBytes / 1e6);
    if (row.pictureDifference) std::printf(", picture differs by %.2f", *row.pictureDifference);
    std::puts("");
}

void print(const Ratio& ratio) {
    std::printf("  %s: %.2f\n", ratio.name.c_str(), ratio.value);
}

} // namespace

void progress(const std::string& what) {
    std::fprintf(stderr, "  %s\n", what.c_str());
}

bool Part::begin(std::string scene) {
    if (scene.find(choice.scene) == std::string::npos) return false;
    std::puts(scene.c_str());
    scenes_.push_back({std::move(scene), ""});
    return true;
}

std::vector<Row> Part::inTurns(const std::vector<Trial>& trials) const {
    constexpr int turnsInRound = 5;
    std::vector<Row> rows;
    for (const Trial& trial : trials) {
        rows.push_back({trial.name, trial.whose});
        if (wants(trial.name)) trial.run();
    }
    for (int round = 1; round <= choice.rounds; ++round) {
        progress("round " + std::to_string(round) + " of " + std::to_string(choice.rounds));
        for (int turn = 0; turn < turnsInRound; ++turn)
            for (std::size_t i = 0; i < trials.size(); ++i)
                if (wants(trials[i].name)) rows[i].turns.push_back(trials[i].run());
    }
    return rows;
}

void Part::finish(std::string unit, std::vector<Row> rows, std::vector<Ratio> ratios) {
    for (const Row& row : rows)
        if (!row.turns.empty()) print(row, unit);
    for (const Ratio& ratio : ratios)
        if (!std::isnan(ratio.value)) print(ratio);
    std::puts("");
    scenes_.back() = {scenes_.back().name, std::move(unit), std::move(rows), std::move(ratios)};
    save();
}

void Part::skip(std::string why) {
    std::printf("  skipped: %s\n\n", why.c_str());
    scenes_.back().skipped = std::move(why);
    save();
}

void Part::save() const {
    if (!choice.scene.empty() || !choice.only.empty()) return; // a piece of a part must not replace the whole
    Json json{{"part", name_}};
    for (const SceneResult& scene : scenes_) json["scenes"].push_back(toJson(scene));
    const std::filesystem::path path = SOURCE_FOLDER "/build/results/" + name_ + ".json";
    std::filesystem::create_directories(path.parent_path());
    if (!(std::ofstream(path) << json.dump(2) << '\n' << std::flush))
        throw std::runtime_error("cannot write " + path.string());
}

int runParts(int argc, char** argv, const std::vector<std::pair<std::string, void (*)(Part&)>>& parts) try {
    std::string chosen;
    Choice choice;
    CLI::App flags("Times the engine beside its peers, or at two sizes.", "scripts/bench");
    flags.option_defaults()->always_capture_default();
    flags.add_option("name", chosen, "one part alone")->check(CLI::IsMember(parts));
    flags.add_option("--rounds", choice.rounds, "how often each is timed")->check(CLI::Range(1, 100));
    flags.add_option("--scene", choice.scene, "only the scenes with this in their names, and no JSON");
    flags.add_option("--only", choice.only, "only the rows with this in their names, and no JSON");
    flags.add_option("--count", choice.count, "how many sprites")->check(CLI::Range(1, 10'000'000));
    flags.add_option("--seconds", choice.seconds, "the length of a program's turn")->check(CLI::Range(0.1, 60.0));
    CLI11_PARSE(flags, argc, argv);
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    for (const auto& [name, run] : parts) {
        Part part(name, choice);
        if (chosen.empty() || chosen == name) run(part);
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench: %s\n", error.what());
    return 1;
}
