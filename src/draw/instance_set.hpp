#pragma once

#include "crowd.hpp"
#include "image_painter.hpp"
#include "instance.hpp"

#include <span>
#include <vector>

namespace limner {

class ParticleSystem;

/// The instances for a row of things, which are a scene's slots or a system's particles. Things that are out of view
/// are left out, and one that no instance can show is marked for painting as quads.
///
/// The row is divided into blocks, each with its own part of the buffer. So threads can fill blocks side by side, and
/// a block that a tick has filled need not be filled again for the frame.
class InstanceSet {
public:
    static constexpr std::size_t blockSize = MotionObserver::blockSize;
    /// A shorter run is not worth a draw call of its own.
    static constexpr std::size_t longRun = 1024;

    /// What the instances depend on, other than the things themselves.
    struct Aim {
        Aabb area; ///< In the world.
        double zoom = 0;
        std::uint64_t imageGeneration = 0;

        Point origin() const { return area.rect().center(); }
        bool serves(const Aim& other) const {
            return zoom == other.zoom && imageGeneration == other.imageGeneration && area.contains(other.area);
        }
    };

    /// Neighbours in the buffer that one draw call can draw, or that are all to be painted as quads.
    struct Run {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
        std::int16_t layer = 0;
        std::uint16_t page = InstanceDraw::noPage;
        Detail detail = Detail::Crisp;
        bool asQuads = false;

        std::size_t size() const { return end - first; }
        /// Takes on another run's page and detail, if one draw call can draw both.
        bool absorb(const Run& other);
    };

    InstanceSet(const ImagePainter& images, InstanceBuffer& buffer) : images_(images), buffer_(buffer) {}

    const Aim& aim() const { return aim_; }
    /// Whether its blocks were filled at that WorldState::revision. None is of revision 0.
    bool isOf(std::uint64_t revision) const { return revision == revision_ && revision != 0; }
    /// After this it is of no revision.
    void setAim(const Aim& aim);
    /// Makes room for so many things, and empties the blocks unless they are of that revision.
    void prepare(std::size_t count, std::uint64_t revision);

    /// Adds slots that lie in one block, if they come next in it. Threads may add to different blocks.
    void add(std::size_t first, std::span<Component* const> slots);
    // These add all that the blocks still lack, and list the runs.
    void complete(std::span<Component* const> slots, WorkerPool* workers);
    void complete(const ParticleSystem& system, double behind, WorkerPool* workers);

    std::span<const Run> runs() const { return runs_; }
    const InstanceBuffer& buffer() const { return buffer_; }
    /// The slot or the particle that an element of the buffer stands for.
    std::size_t thingAt(std::size_t index) const { return index / blockSize * blockSize + places_[index]; }

private:
    class Writer;

    struct alignas(64) Block { // a cache line each, for the threads
        std::size_t nextThing = 0;
        std::vector<Run> runs; // the last one ends where the block's instances do
    };

    template <class Add>
    void completeWith(std::size_t count, WorkerPool* workers, const Add& add);
    void listRuns();

    const ImagePainter& images_;
    InstanceBuffer& buffer_;
    Aim aim_;
    std::uint64_t revision_ = 0;
    std::size_t count_ = 0;
    bool isComplete_ = false;
    std::vector<Block> blocks_;
    std::vector<std::uint16_t> places_; // for each element of the buffer, its thing's place in the block
    std::vector<Run> runs_;
};

} // namespace limner
