#include "instance_painter.hpp"

#include "particle_store.hpp"
#include "world_state.hpp"

#include <algorithm>

namespace limner {
namespace {

/// Short runs are copied together into this buffer. The sets have the later ones.
constexpr std::size_t gatheredBuffer = 0;
/// Fewer instances than this cost more as a draw call than as quads.
constexpr std::size_t minBatch = 128;

/// With room for the camera to move until the frame after the next tick.
InstanceSet::Aim widened(InstanceSet::Aim aim) {
    const Rect area = aim.area.rect();
    aim.area = aim.area.expanded(std::max(area.width, area.height) / 16);
    return aim;
}

} // namespace

void InstancePainter::begin(const WorldState* world, double behind, bool pixelArt) {
    world_ = world;
    revision_ = world && world->ticking == 0 ? world->revision : 0;
    behind_ = behind;
    pixelArt_ = pixelArt;
    judgeLastFrame();
    setsInUse_ = 0;
    componentSets_.clear();
    expected_ = {};
    list_.instanceDraws.clear();
    if (list_.instanceBuffers.empty()) return;

    InstanceBuffer& gathered = list_.instanceBuffers[gatheredBuffer];
    gathered.instances.clear();
    gathered.used.clear();
    ++gathered.revision;
}

// Where neighbours seldom share a draw call, instances are extra work on the way to quads.
void InstancePainter::judgeLastFrame() {
    constexpr int patience = 8; // frames, since new images are quads until they are in the atlas
    constexpr int rest = 240;
    const bool wasMixed = 2 * std::exchange(steps_, 0) > std::exchange(things_, 0);
    mixedFrames_ = wasMixed ? mixedFrames_ + 1 : 0;
    framesToRest_ = mixedFrames_ == patience ? rest : std::max(framesToRest_ - 1, 0);
}

void InstancePainter::aim(const Transform& worldToPixels) {
    toPixels_ = worldToPixels;
    wanted_ = {};
    // Under a camera at a whole number of quarter turns, only quads are crisp.
    if (!world_ || isQuarterTurned(toPixels_) || (isUpright(toPixels_) && toPixels_.xAxis.x < 0)) return;
    const Rect view{-1, -1, writer_.width() + 2.0, writer_.height() + 2.0};
    const Aabb area = Aabb::of(boxTransform(toPixels_.inverse(), view));
    // Rounding keeps the zoom of a turning camera the same from frame to frame.
    const double zoom = static_cast<float>(trig::length(toPixels_.xAxis));
    if (!area.empty() && zoom > 1e-6 && zoom < 1e6) wanted_ = {area, zoom, images_.generation()};
}

InstanceSet& InstancePainter::nextSet() {
    if (setsInUse_ == sets_.size()) {
        list_.instanceBuffers.resize(gatheredBuffer + 1 + sets_.size() + 1);
        sets_.emplace_back(images_, list_.instanceBuffers.back());
    }
    return sets_[setsInUse_++];
}

const InstanceSet& InstancePainter::setOf(std::span<Component* const> slots) {
    things_ += slots.size();
    for (const InstanceSet* earlier : componentSets_)
        if (earlier->aim().serves(wanted_)) return *earlier;

    // A tick cannot aim ahead for a camera that is zooming, or moving very fast.
    if (setsInUse_ == 0 && widened(std::exchange(lastWanted_, wanted_)).serves(wanted_)) expected_ = widened(wanted_);
    InstanceSet& set = *componentSets_.emplace_back(&nextSet());
    if (!set.aim().serves(wanted_) || !set.isOf(revision_)) set.setAim(widened(wanted_));
    set.prepare(slots.size(), revision_);
    set.complete(slots, world_->workers);
    return set;
}

const InstanceSet& InstancePainter::setOf(const ParticleSystem& system) {
    things_ += system.internals().size();
    InstanceSet& set = nextSet();
    set.setAim(wanted_);
    set.prepare(system.internals().size(), 0);
    set.complete(system, behind_, world_->workers);
    return set;
}

bool InstancePainter::beginMotion(std::size_t slotCount, std::uint64_t revision) {
    if (expected_.zoom == 0 || expected_.imageGeneration != images_.generation()) return false;
    sets_.front().setAim(expected_);
    sets_.front().prepare(slotCount, revision);
    return true;
}

InstancePainter::Batch InstancePainter::nextBatch(std::span<const Run> runs) {
    const auto isShort = [](const Run& run) { return run.size() < InstanceSet::longRun; };
    Batch batch{runs, runs.front(), runs.front().size()};
    std::size_t count = 1;
    if (isShort(runs.front()))
        for (; count < runs.size() && isShort(runs[count]) && batch.kind.absorb(runs[count]); ++count)
            batch.size += runs[count].size();
    batch.runs = runs.first(count);
    return batch;
}

bool InstancePainter::draw(const InstanceSet& set, const Batch& batch) {
    if (batch.kind.asQuads || batch.size < minBatch) return false;

    auto& buffers = list_.instanceBuffers;
    InstanceDraw& draw = list_.instanceDraws.emplace_back();
    if (batch.runs.front().size() >= InstanceSet::longRun) {
        while (&buffers[draw.buffer] != &set.buffer()) ++draw.buffer;
        draw.range = {batch.kind.first, batch.kind.end};
    } else {
        std::vector<Instance>& gathered = buffers[gatheredBuffer].instances;
        draw.buffer = gatheredBuffer;
        draw.range = {gathered.size(), gathered.size() + batch.size};
        const auto from = set.buffer().instances.begin();
        for (const Run& run : batch.runs) gathered.insert(gathered.end(), from + run.first, from + run.end);
        buffers[gatheredBuffer].used.assign({{0, gathered.size()}});
    }
    draw.page = batch.kind.page;
    draw.detail = isUpright(toPixels_) ? batch.kind.detail : std::max(batch.kind.detail, Detail::Smooth);
    draw.nearest = pixelArt_;
    draw.origin = toPixels_(set.aim().origin());
    draw.xAxis = toPixels_.xAxis;
    draw.behind = behind_;
    writer_.instances(list_.instanceDraws.size() - 1);
    return true;
}

} // namespace limner
