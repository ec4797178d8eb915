#pragma once

#include "assets.hpp"

#include <cstdint>
#include <functional>
#include <string>

/// A program that plays one scene on one engine: its flags, and the loop that times it. bench/love/main.lua is the
/// same for LÖVE, and bench/compare.cpp reads what they print.
struct Contender {
    /// Runs a tick and shows it. Given a path, it saves the picture there too.
    using Frame = std::function<void(const std::string& screenshot)>;

    static constexpr int warmUpFrames = 5;
    static constexpr int leastFrames = 10;

    /// Shows the first frames. It then saves the last of those, or else times single frames and prints the figures.
    void play(const Frame& frame) const;
    /// The same for a scene that first runs up to its steady state unseen.
    void playGame(const std::function<void()>& tick, const Frame& frame) const;
    /// The same, and with the picture it prints the hits.
    void playGame(const std::function<void()>& tick, const Frame& frame, const int& hits) const;

    int count = 20000;
    std::uint32_t seed = 1;
    double seconds = 2;
    bool ordinary = false;
    bool spin = false;
    bool headless = false;
    int baked = 0;
    std::string renderer;
    std::string way;
    std::string without;
    std::string screenshot;
};

/// A contender's `main`: reads the flags, and reports what `run` throws.
int contend(int argc, char** argv, const std::function<void(const Contender&)>& run);
