#pragma once

#include <algorithm>
#include <functional>
#include <iterator>

namespace limner {

/// Shell's sort. It does more work than std::sort, but is far less code, which counts for a page.
template <class Iterator, class Less>
void shellSort(Iterator first, Iterator last, Less less) {
    for (std::ptrdiff_t gap = last - first; gap > 1;) {
        gap = gap < 6 ? 1 : gap / 7 * 3 | 1;
        for (Iterator next = first + gap; next < last; ++next)
            for (Iterator at = next; at - first >= gap && less(*at, at[-gap]); at -= gap) std::iter_swap(at, at - gap);
    }
}

/// No two items that differ may rank alike, so that the order is the same on every system.
template <class Iterator, class Less = std::less<>>
void sortItems(Iterator first, Iterator last, Less less = {}) {
#ifdef __wasm__
    shellSort(first, last, less);
#else
    std::sort(first, last, less);
#endif
}

} // namespace limner
