#include <limner/random.hpp>

#include "hash.hpp"

#include <utility>

namespace limner {

std::uint64_t Random::bits() {
    state_ += goldenGamma;
    return scramble(state_);
}

double Random::next() {
    return static_cast<double>(bits() >> 11) * 0x1p-53;
}

double Random::range(double low, double high) {
    return low + (high - low) * next();
}

int Random::integer(int low, int high) {
    if (low > high) std::swap(low, high);
    const auto choices = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<std::int64_t>(bits() % choices));
}

bool Random::chance(double probability) {
    return next() < probability;
}

} // namespace limner
