#pragma once

#include "bitmap.hpp"

#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

template <class Work>
double microseconds(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

/// The least value that more than that many in a hundred do not exceed. NaN if there are none.
inline double percentile(std::vector<double> values, std::size_t hundredths) {
    if (values.empty()) return NAN;
    std::sort(values.begin(), values.end());
    return values[std::min(values.size() * hundredths / 100, values.size() - 1)];
}

inline double heapBytes() {
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// The mean difference of a colour channel, out of 255.
inline double pictureDifference(const limner::Bitmap& a, const limner::Bitmap& b) {
    if (a.bounds() != b.bounds()) return 255;
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i)
        for (const int shift : {0, 8, 16})
            sum += std::abs(static_cast<int>((a.pixels[i] >> shift) & 255) -
                            static_cast<int>((b.pixels[i] >> shift) & 255));
    return sum / 3 / static_cast<double>(a.pixels.size());
}
