#pragma once

#include "instance_set.hpp"

#include <deque>
#include <span>

namespace limner {

struct WorldState;

/// Paints long runs of components and particles as instances, for a renderer that takes them. As a world's observer it
/// fills the next frame's instances during the tick, so that each component is fetched from memory only once.
class InstancePainter final : public MotionObserver {
public:
    using Run = InstanceSet::Run;

    /// Fewer things than this are painted as quads.
    static constexpr std::size_t minThings = 2048;

    InstancePainter(DrawList& list, const ImagePainter& images, QuadWriter& writer)
        : list_(list), images_(images), writer_(writer) {}

    /// Starts a frame. With a null `world` it takes nothing.
    void begin(const WorldState* world, double behind, bool pixelArt);
    /// Sets the camera, for the writer's view.
    void aim(const Transform& worldToPixels);
    /// Whether so many things are to be painted as instances.
    bool takes(std::size_t count) const { return count >= minThings && wanted_.zoom > 0; }
    /// The same for a scene. It says no for a while after scenes that were too mixed to gain by it.
    bool takesScene(std::size_t slotCount) const { return framesToRest_ == 0 && takes(slotCount); }

    // Each of these is valid until the next frame.
    const InstanceSet& setOf(std::span<Component* const> slots);
    const InstanceSet& setOf(const ParticleSystem& system);

    /// Paints runs of one layer, in order. `paintAsQuads(thing)` is called for the things that are not instances, and
    /// for those that come too few at a time.
    template <class Paint>
    void paint(const InstanceSet& set, std::span<const Run> runs, Paint paintAsQuads) {
        steps_ += runs.size();
        while (!runs.empty()) {
            const Batch batch = nextBatch(runs);
            if (!draw(set, batch)) {
                steps_ += batch.size;
                for (const Run& run : batch.runs)
                    for (std::size_t i = run.first; i < run.end; ++i) paintAsQuads(set.thingAt(i));
            }
            runs = runs.subspan(batch.runs.size());
        }
    }

    bool beginMotion(std::size_t slotCount, std::uint64_t revision) override;
    void moved(std::size_t first, std::span<Component* const> slots) override { sets_.front().add(first, slots); }

private:
    /// One long run, or the short ones that one draw call could draw.
    struct Batch {
        std::span<const Run> runs;
        Run kind;
        std::size_t size = 0;
    };

    static Batch nextBatch(std::span<const Run> runs);
    /// False if the batch is better painted as quads.
    bool draw(const InstanceSet& set, const Batch& batch);
    InstanceSet& nextSet();
    void judgeLastFrame();

    DrawList& list_;
    const ImagePainter& images_;
    QuadWriter& writer_;
    std::deque<InstanceSet> sets_;            // the first is the one that ticks fill
    std::vector<InstanceSet*> componentSets_; // of this frame
    std::size_t setsInUse_ = 0;
    std::size_t things_ = 0; // in this frame's sets
    std::size_t steps_ = 0;  // the runs that it painted, and the things that it painted one by one
    int mixedFrames_ = 0;    // in a row
    int framesToRest_ = 0;

    const WorldState* world_ = nullptr;
    std::uint64_t revision_ = 0;
    double behind_ = 0;
    bool pixelArt_ = false;
    Transform toPixels_;
    InstanceSet::Aim wanted_;   // what the camera needs; its zoom is 0 if it can have no instances
    InstanceSet::Aim expected_; // what the next frame's first camera will likely need, in the same way
    InstanceSet::Aim lastWanted_;
};

} // namespace limner
