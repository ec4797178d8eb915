#pragma once

#include <limner/limner.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

namespace limner {

using testing::ElementsAre;
using testing::HasSubstr;

inline constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline std::ostream& operator<<(std::ostream& out, Color c) {
    return out << "rgba(" << +c.r << ", " << +c.g << ", " << +c.b << ", " << +c.a << ")";
}

inline std::ostream& operator<<(std::ostream& out, Point p) {
    return out << "(" << p.x << ", " << p.y << ")";
}

/// Collects what is reported while it lives.
struct Reports {
    Reports() {
        setReportHandler([this](std::string_view message) { all.emplace_back(message); });
    }
    Reports(const Reports&) = delete;
    Reports& operator=(const Reports&) = delete;
    ~Reports() { setReportHandler({}); }

    /// Those since the last call.
    std::vector<std::string> take() { return std::exchange(all, {}); }

    std::vector<std::string> all;
};

inline void steps(World& world, int count, const Update& update = {}) {
    for (int i = 0; i < count; ++i) world.step(update);
}

inline Point at(const Component& c) {
    return {c.x, c.y};
}

} // namespace limner
