#pragma once

#include "scene.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace limner {

class WorkerPool;

/// Is shown components just after they have moved, while they are still in the processor's cache.
class MotionObserver {
public:
    /// Slots are shared out among threads in blocks of this many.
    static constexpr std::size_t blockSize = 4096;

    /// Called before a crowd moves, in a scene of so many slots. Returns whether to call moved() in this tick.
    virtual bool beginMotion(std::size_t slotCount, std::uint64_t revision) = 0;
    /// Gives the slots from `first` on, which lie in one block. One block's calls come in order and from one thread,
    /// but may leave out slots. The components stay as they are until WorldState::revision changes.
    virtual void moved(std::size_t first, std::span<Component* const> slots) = 0;

protected:
    ~MotionObserver() = default;
};

/// The longest run of a scene's slots in which moving runs none of the game's code. No component there can see
/// another, so they may move in any order, or all at once, and the state is the same. Each tick finds it for the next.
class Crowd {
public:
    struct Run {
        std::size_t first = 0;
        std::size_t end = 0;
        std::size_t plain = 0; ///< How many of its components are ComponentAccess::isPlain().
    };
    /// Fewer plain components than this are not worth another thread, or an observer.
    static constexpr std::size_t minSize = 4096;

    /// Starts a pass over a scene. Gives the crowd that the last pass found, or an empty run if it was too small.
    Run beginPass();
    // These tell it what the pass finds, in order.
    void addPlain(std::size_t count) { current_.plain += count; }
    void addScripted(std::size_t slot);
    void endPass(std::size_t slotCount);

    /// Moves the run's plain components. `workers` and `observer` may be null.
    void move(std::span<Component* const> slots, const Run& run, double jumpLength, WorkerPool* workers,
              MotionObserver* observer);
    /// Calls `visit(slot)`, in order, for each component that move() left as it was.
    template <class Visit>
    void forEachLeft(const Run& run, Visit visit) const {
        for (std::size_t chunk = run.first / chunkSize; chunk * chunkSize < run.end; ++chunk)
            for (std::uint32_t bits = left_[chunk]; bits != 0; bits &= bits - 1)
                visit(chunk * chunkSize + __builtin_ctz(bits));
    }

private:
    /// The observer is called after so many slots: few enough that memory is still being fetched ahead as it works.
    static constexpr std::size_t chunkSize = 32;

    Run current_;
    Run longest_;
    Run found_;
    std::vector<std::uint32_t> left_; // a bit for each slot
};

} // namespace limner
