#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace limner {

/// Disjoint sets of numbered cells: a union-find forest with path halving.
class Regions {
public:
    /// Makes each cell a set of its own.
    void reset(std::size_t cells) {
        parents_.resize(cells);
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    std::uint32_t find(std::uint32_t cell) {
        while (parents_[cell] != cell) cell = parents_[cell] = parents_[parents_[cell]];
        return cell;
    }

    void join(std::uint32_t a, std::uint32_t b) {
        a = find(a);
        b = find(b);
        (a < b ? parents_[b] : parents_[a]) = a < b ? a : b;
    }

private:
    std::vector<std::uint32_t> parents_;
};

} // namespace limner
