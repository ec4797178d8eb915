#pragma once

#include "measure.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

enum class Whose : std::uint8_t { Ours, Peers };

/// One contender's figures in one scene.
struct Row {
    std::string name;
    Whose whose = Whose::Ours;
    std::vector<double> turns{}; ///< None if it was left out, which makes its ratios NaN.
    std::optional<double> p99{}; ///< Of single frames.
    std::optional<double> peakBytes{};
    std::optional<double> pictureDifference{};

    double median() const { return percentile(turns, 50); }
};

struct Ratio {
    enum class Better : std::uint8_t { Higher, Lower };

    static Ratio higher(std::string name, double value) { return {std::move(name), value, Better::Higher}; }
    static Ratio lower(std::string name, double value) { return {std::move(name), value, Better::Lower}; }

    std::string name;
    double value;
    Better better;
};

struct SceneResult {
    std::string name;
    std::string unit;
    std::vector<Row> rows{};
    std::vector<Ratio> ratios{};
    std::string skipped{}; ///< Why, if it was.
};

/// Something to time. `run` does its work once, and gives the cost of that.
struct Trial {
    std::string name;
    std::function<double()> run;
    Whose whose = Whose::Ours;
};

/// What the command line asks for.
struct Choice {
    std::string scene;
    std::string only;
    int rounds = 5;
    int count = 20000;
    double seconds = 1.5;
};

/// One part of the benchmark as it runs. It prints each scene, and keeps them in build/results/PART.json.
class Part {
public:
    Part(std::string name, Choice asked) : choice(std::move(asked)), name_(std::move(name)) {}

    /// Whether that scene is wanted. If so, it is announced, and is the one that finish() reports.
    bool begin(std::string scene);
    bool wants(std::string_view row) const { return row.find(choice.only) != std::string_view::npos; }
    /// Runs the trials in turns, so that a machine which speeds up or slows down does so for all.
    std::vector<Row> inTurns(const std::vector<Trial>& trials) const;
    void finish(std::string unit, std::vector<Row> rows, std::vector<Ratio> ratios);
    void skip(std::string why);

    const Choice choice;

private:
    void save() const;

    std::string name_;
    std::vector<SceneResult> scenes_;
};

void progress(const std::string& what);

/// The `main` of a program that has these parts.
int runParts(int argc, char** argv, const std::vector<std::pair<std::string, void (*)(Part&)>>& parts);
