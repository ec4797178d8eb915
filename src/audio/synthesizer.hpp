#pragma once

#include <limner/synth.hpp>

#include <vector>

namespace limner {

inline constexpr int synthRate = 44100;

/// A Synth's mono samples, which peak at about a third of full scale. Numbers out of range are reported and clamped.
std::vector<float> synthesize(const Synth& synth);

} // namespace limner
