#pragma once

#include "bitmap.hpp"

#include <cstdint>
#include <vector>

namespace limner {

/// The parts of a picture that were written last, so that a copy of it can be kept up to date without copying all of
/// it.
class ChangeLog {
public:
    void add(const PixelRect& part) {
        if (recent_.empty()) recent_.resize(capacity);
        recent_[count_++ % capacity] = part;
        all_ = unionOf(all_, part);
    }

    /// How many changes there have ever been.
    std::uint64_t count() const { return count_; }

    /// Calls `visit(part)` with parts that cover every change after the first `seen`.
    template <class Visit>
    void forEachSince(std::uint64_t seen, Visit visit) const {
        if (count_ - seen > capacity) return visit(all_);
        PixelRect together;
        std::int64_t area = 0;
        for (std::uint64_t i = seen; i < count_; ++i) {
            together = unionOf(together, recent_[i % capacity]);
            area += areaOf(recent_[i % capacity]);
        }
        if (area > areaOf(together)) return visit(together);
        for (std::uint64_t i = seen; i < count_; ++i) visit(recent_[i % capacity]);
    }

private:
    static constexpr std::size_t capacity = 256;

    std::vector<PixelRect> recent_; // a ring
    std::uint64_t count_ = 0;
    PixelRect all_;
};

} // namespace limner
