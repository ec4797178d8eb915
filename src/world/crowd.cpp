#include "crowd.hpp"

#include "component_access.hpp"
#include "worker_pool.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace limner {
namespace {

/// Gives a bit for each component that it did not move.
std::uint32_t movePlainOnes(std::span<Component* const> slots, std::size_t first, std::size_t end, double jumpLength) {
    std::uint32_t left = 0;
    for (std::size_t slot = first; slot < end; ++slot) {
        prefetchAhead(slots, slot);
        Component* c = slots[slot];
        if (!c) continue;
        if (ComponentAccess::isPlain(*c)) [[likely]]
            ComponentAccess::tickPlain(*c, jumpLength);
        else
            left |= 1U << (slot - first);
    }
    return left;
}

} // namespace

Crowd::Run Crowd::beginPass() {
    current_ = longest_ = {};
    const Run found = std::exchange(found_, {}); // so that none outlives a pass that throws
    return found.plain >= minSize && 2 * found.plain > found.end - found.first ? found : Run();
}

void Crowd::addScripted(std::size_t slot) {
    if (current_.plain > longest_.plain) longest_ = {current_.first, slot, current_.plain};
    current_ = {.first = slot + 1};
}

void Crowd::endPass(std::size_t slotCount) {
    addScripted(slotCount);
    found_ = longest_;
}

void Crowd::move(std::span<Component* const> slots, const Run& run, double jumpLength, WorkerPool* workers,
                 MotionObserver* observer) {
    constexpr std::size_t blockSize = MotionObserver::blockSize;
    left_.resize(slots.size() / chunkSize + 1);
    const std::size_t firstBlock = run.first / blockSize;
    const auto moveBlock = [&](int job, int /*worker*/) {
        const std::size_t blockStart = (firstBlock + job) * blockSize;
        const std::size_t blockEnd = std::min(blockStart + blockSize, run.end);
        for (std::size_t first = std::max(blockStart, run.first), end = 0; first < blockEnd; first = end) {
            end = std::min((first / chunkSize + 1) * chunkSize, blockEnd);
            const std::uint32_t left = movePlainOnes(slots, first, end, jumpLength);
            left_[first / chunkSize] = left << first % chunkSize;
            if (observer && left == 0) observer->moved(first, slots.subspan(first, end - first));
        }
    };
    runJobs(workers, static_cast<int>((run.end - 1) / blockSize + 1 - firstBlock), moveBlock);
}

} // namespace limner
