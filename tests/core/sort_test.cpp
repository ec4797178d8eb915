#include "sort.hpp"

#include <limner/random.hpp>

#include <gtest/gtest.h>

#include <vector>

namespace limner {
namespace {

TEST(Sort, TheBrowsersSortAgreesWithTheStandardOneAtEverySize) {
    Random random(1);
    for (int size = 0; size < 20'000; size += 1 + size / 16) {
        std::vector<int> items(size);
        for (int& item : items) item = random.integer(0, size / 2);
        std::vector<int> expected = items;
        std::sort(expected.begin(), expected.end(), std::greater<>());
        shellSort(items.begin(), items.end(), std::greater<>());
        ASSERT_EQ(items, expected) << size;
    }
}

} // namespace
} // namespace limner
