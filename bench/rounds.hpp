#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

/// Something to time. `run` does its work once, and gives the cost of that.
struct Trial {
    std::string name;
    std::function<double()> run;
};

/// Runs the trials in turns, so that a machine which speeds up or slows down does so for all. Prints each one's median
/// with its least and most, and gives the medians.
std::vector<double> compareInTurns(const std::vector<Trial>& trials, const char* unit, int rounds);

template <class Work>
double microseconds(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

void benchMaps(int rounds);
void benchHits(int rounds);
void benchParticles(int rounds);
void benchSpawning(int rounds);
