#include "spatial_grid.hpp"
#include "support/common.hpp"

#include <rapidcheck.h>

namespace limner {
namespace {

TEST(SpatialGrid, FindsEachTouchingBoxOnceAsBoxesAreAddedMovedAndRemoved) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        Random random(seed);
        const auto anyBox = [&] {
            const int most = 1 << random.integer(2, 12);
            const Point corner{1.0 * random.integer(-600, 600), 1.0 * random.integer(-600, 600)};
            return Aabb::around(corner).swept({1.0 * random.integer(0, most), 1.0 * random.integer(0, most)});
        };
        SpatialGrid grid(32);
        std::vector<Aabb> boxes(200);
        for (int change = 0; change < 400; ++change) {
            const int id = random.integer(0, std::min(change, 199));
            boxes[id] = random.chance(0.2) ? Aabb() : anyBox();
            grid.set(id, boxes[id]);
            if (change % 10 != 0) continue;

            const Aabb area = anyBox();
            std::vector<std::uint32_t> found, expected;
            grid.forTouching(area, [&](std::uint32_t each) { found.push_back(each); });
            std::sort(found.begin(), found.end());
            for (std::uint32_t each = 0; each < boxes.size(); ++each)
                if (boxes[each].touches(area)) expected.push_back(each);
            RC_ASSERT(found == expected);
        }
    }));
}

} // namespace
} // namespace limner
