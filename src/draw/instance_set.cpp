#include "instance_set.hpp"

#include "component_access.hpp"
#include "instance_writer.hpp"
#include "particle_store.hpp"
#include "worker_pool.hpp"

#include <algorithm>

namespace limner {

bool InstanceSet::Run::absorb(const Run& other) {
    const bool sharesPage = page == other.page || page == InstanceDraw::noPage || other.page == InstanceDraw::noPage;
    if (layer != other.layer || asQuads != other.asQuads || !sharesPage) return false;
    page = std::min(page, other.page);
    detail = std::max(detail, other.detail);
    return true;
}

void InstanceSet::setAim(const Aim& aim) {
    aim_ = aim;
    revision_ = 0;
}

void InstanceSet::prepare(std::size_t count, std::uint64_t revision) {
    if (isOf(revision) && count == count_) return;
    // A tick drops the holes at a scene's end after its crowd has moved. No block has an instance for a hole.
    const std::size_t blocksKept = isOf(revision) ? blocks_.size() : 0;
    revision_ = revision;
    count_ = count;
    isComplete_ = false;

    const std::size_t blockCount = (count + blockSize - 1) / blockSize;
    if (blockCount > blocks_.size()) {
        blocks_.resize(blockCount);
        buffer_.instances.resize(blockCount * blockSize);
        places_.resize(blockCount * blockSize);
    }
    for (std::size_t i = blocksKept; i < blocks_.size(); ++i) {
        blocks_[i].nextThing = i * blockSize;
        blocks_[i].runs.clear();
    }
}

void InstanceSet::add(std::size_t first, std::span<Component* const> slots) {
    Block& block = blocks_[first / blockSize];
    if (block.nextThing != first) return;
    block.nextThing += slots.size();

    Writer writer(*this, first / blockSize);
    for (std::size_t i = 0; i < slots.size(); ++i) {
        prefetchAhead(slots, i);
        if (!slots[i] || slots[i]->hidden) continue;
        const Component& c = *slots[i];
        if (c.type > Type::Image || c.blend > Blend::Add || !ComponentAccess::hasUsualDrawing(c)) [[unlikely]] {
            writer.addAsQuads(first + i, c.layer);
            continue;
        }
        const Point half{c.width / 2, c.height / 2};
        const Point drawn = c.type == Type::Circle ? Point{1, 1} * halfLongerSide(c) : half;
        const Pixel color = quadColor(c.color, c.alpha, c.blend);
        if (!(half.x >= 0 && half.y >= 0 && drawn.x > 0 && drawn.y > 0 && c.scale > 0) || color == 0) [[unlikely]]
            continue;
        const auto [stepX, stepY, stepAngle] = ComponentAccess::lastStep(c);
        writer.add(first + i, {.center = Point{c.x, c.y} + half,
                               .stepX = stepX,
                               .stepY = stepY,
                               .halfWidth = static_cast<float>(drawn.x) * c.scale,
                               .halfHeight = static_cast<float>(drawn.y) * c.scale,
                               .flipX = c.flipX,
                               .flipY = c.flipY,
                               .angle = c.changeAngle ? c.angle : 0,
                               .stepAngle = c.changeAngle ? stepAngle : 0,
                               .type = c.type,
                               .image = c.image,
                               .color = color,
                               .layer = c.layer});
    }
}

template <class Add>
void InstanceSet::completeWith(std::size_t count, WorkerPool* workers, const Add& add) {
    if (std::exchange(isComplete_, true)) return;
    const auto completeBlock = [&](int block, int /*worker*/) {
        const std::size_t end = std::min((block + 1) * blockSize, count);
        if (const std::size_t first = blocks_[block].nextThing; first < end) add(first, end);
    };
    runJobs(workers, static_cast<int>((count + blockSize - 1) / blockSize), completeBlock);
    listRuns();
}

void InstanceSet::complete(std::span<Component* const> slots, WorkerPool* workers) {
    completeWith(slots.size(), workers,
                 [&](std::size_t first, std::size_t end) { add(first, slots.subspan(first, end - first)); });
}

void InstanceSet::complete(const ParticleSystem& system, double behind, WorkerPool* workers) {
    const ParticleStore& store = system.internals();
    completeWith(store.size(), workers, [&](std::size_t first, std::size_t end) {
        const float systemAlpha = system.alpha;
        const auto lag = static_cast<float>(behind);
        Writer writer(*this, first / blockSize);
        for (std::size_t i = first; i < end; ++i) {
            if (!store.isAlive(i)) continue;
            const ParticleStore::Appearance& look = store.look(i);
            if (look.type > Type::Image || look.blend > Blend::Add) [[unlikely]] {
                writer.addAsQuads(i, 0);
                continue;
            }
            // Its size, colour and angle follow its age, so only its place is left to the shader.
            const ParticleStore::Motion motion = store.motion(i);
            const bool hasMoved = motion.age > 0;
            const float age = hasMoved ? motion.age - lag : 0;
            const float scale = (look.scale - look.scaleFade * age) / 2;
            float halfWidth = look.width * scale;
            float halfHeight = look.height * scale;
            if (look.type == Type::Circle) halfWidth = halfHeight = std::max(halfWidth, halfHeight);
            const float alpha = std::min(look.alpha - look.alphaFade * age, 1.0F) * systemAlpha;
            const Pixel color = quadColor(look.color, alpha, look.blend);
            if (!(halfWidth > 0 && halfHeight > 0) || color == 0) [[unlikely]]
                continue;
            writer.add(i, {.center = look.origin + Point{motion.x + look.width / 2, motion.y + look.height / 2},
                           .stepX = hasMoved ? motion.speedX : 0,
                           .stepY = hasMoved ? motion.speedY : 0,
                           .halfWidth = halfWidth,
                           .halfHeight = halfHeight,
                           .flipX = false,
                           .flipY = false,
                           .angle = 1.0 * look.spin * age,
                           .stepAngle = 0,
                           .type = look.type,
                           .image = look.image,
                           .color = color,
                           .layer = 0});
        }
    });
}

void InstanceSet::listRuns() {
    runs_.clear();
    for (const Block& block : blocks_) {
        for (const Run& run : block.runs) {
            if (!runs_.empty() && runs_.back().end == run.first && runs_.back().absorb(run))
                runs_.back().end = run.end;
            else
                runs_.push_back(run);
        }
    }

    // Uploading a short gap costs less than another call.
    std::vector<InstanceBuffer::Range>& used = buffer_.used;
    used.clear();
    for (const Run& run : runs_) {
        if (run.asQuads || run.size() < longRun) continue;
        if (used.empty() || run.first - used.back().end >= longRun) used.push_back({run.first});
        used.back().end = run.end;
    }
    ++buffer_.revision;
}

} // namespace limner
