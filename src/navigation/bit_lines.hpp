#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

namespace limner {

/// A grid's rows, or its columns, with a bit set for each blocked cell, so that jump point search reads 56 cells at a
/// time. The cells round the edge must stay blocked.
class BitLines {
public:
    /// Blocks every cell.
    void reset(int length, int lines) {
        stride_ = (length + 7) / 8;
        bytes_.assign(static_cast<std::size_t>(stride_) * lines + 2 * margin, 0xff);
    }

    void flip(int at, int line) { bytes_[margin + line * stride_ + (at >> 3)] ^= 1 << (at & 7); }

    struct Stop {
        int distance;
        bool blocked; ///< Otherwise a wall beside the line has just ended, so a shortest path may turn there.
    };

    /// The first cell after `at`, in the direction `Step`, that is blocked or is a jump point.
    template <int Step>
    [[gnu::always_inline]] Stop scan(int at, int line) const {
        const std::uint8_t* bytes = bytes_.data() + margin + line * stride_ + (at >> 3) - (Step > 0 ? 0 : 7);
        // The cell `at` goes to the lowest bit, or to the highest when going backwards.
        const auto read = [shift = at & 7](const std::uint8_t* from) {
            std::uint64_t word = 0;
            std::memcpy(&word, from, sizeof word);
            return Step > 0 ? word >> shift : word << (7 - shift);
        };
        const auto wallEnds = [](std::uint64_t walls) { return ~walls & (Step > 0 ? walls << 1 : walls >> 1); };
        constexpr std::uint64_t ahead = ((std::uint64_t{1} << 56) - 1) << (Step > 0 ? 1 : 7);
        for (int passed = 0;; passed += 56, bytes += 7 * Step) {
            const std::uint64_t own = read(bytes);
            const std::uint64_t stops =
                (own | wallEnds(read(bytes - stride_)) | wallEnds(read(bytes + stride_))) & ahead;
            if (stops == 0) continue;
            const int distance = Step > 0 ? std::countr_zero(stops) : std::countl_zero(stops);
            return {passed + distance, (own >> (Step > 0 ? distance : 63 - distance) & 1) != 0};
        }
    }

private:
    static constexpr int margin = 8; // so that a word can be read at either end

    int stride_ = 0;
    std::vector<std::uint8_t> bytes_;
};

} // namespace limner
