#include "instance_set.hpp"

#include "component_access.hpp"
#include "instance_writer.hpp"
#include "particle_store.hpp"
#include "worker_pool.hpp"

#include <algorithm>

namespace limner {
namespace {

/// The fields of a component that its Form follows from. They are held as bits, which compare fastest.
struct FormKey {
    [[gnu::always_inline]] explicit FormKey(const Component& c)
        : image(c.image.source()), width(__builtin_bit_cast(std::uint64_t, c.width)),
          height(__builtin_bit_cast(std::uint64_t, c.height)), scale(__builtin_bit_cast(std::uint32_t, c.scale)),
          rest(static_cast<std::uint16_t>(c.layer) | static_cast<std::uint32_t>(c.type) << 16 |
               static_cast<std::uint32_t>(c.blend) << 24) {}
    [[gnu::always_inline]] friend bool operator==(const FormKey&, const FormKey&) = default;

    const ImageSource* image;
    std::uint64_t width, height;
    std::uint32_t scale, rest;
};

} // namespace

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

    Writer::Changes changes;
    Writer writer(*this, first / blockSize, changes);
    const auto isShown = [&](std::size_t i) { return slots[i] && !slots[i]->hidden; };
    for (std::size_t i = 0; i < slots.size();) {
        if (!isShown(i)) {
            prefetchAhead(slots, i++);
            continue;
        }
        const Component& look = *slots[i];
        if (look.type > Type::Image || look.blend > Blend::Add || !ComponentAccess::hasUsualDrawing(look))
            [[unlikely]] {
            writer.addAsQuads(first + i++, look.layer);
            continue;
        }
        const Point half{look.width / 2, look.height / 2};
        const Point drawn = look.type == Type::Circle ? Point{1, 1} * halfLongerSide(look) : half;
        const float scale = half.x >= 0 && half.y >= 0 && look.scale > 0 ? look.scale : 0;
        const Writer::Form form = writer.formOf(look.type, look.image, static_cast<float>(drawn.x) * scale,
                                                static_cast<float>(drawn.y) * scale, look.layer);
        const Point toCenter = half - writer.origin();
        const FormKey key(look);
        do {
            prefetchAhead(slots, i);
            const Component& c = *slots[i];
            const auto [stepX, stepY, stepAngle] = ComponentAccess::lastStep(c);
            const Writer::Pose pose{
                static_cast<float>(c.x + toCenter.x), static_cast<float>(c.y + toCenter.y), stepX, stepY,
                c.changeAngle ? c.angle : 0,          c.changeAngle ? stepAngle : 0};
            writer.add(first + i, form, pose, quadColor(c.color, c.alpha, c.blend), c.flipX, c.flipY);
            ++i;
        } while (i < slots.size() && isShown(i) && FormKey(*slots[i]) == key &&
                 ComponentAccess::hasUsualDrawing(*slots[i]));
    }
    writer.finish();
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
        Writer::Changes changes;
        Writer writer(*this, first / blockSize, changes);
        for (std::size_t i = first; i < end;) {
            if (!store.isAlive(i)) {
                ++i;
                continue;
            }
            const ParticleStore::Appearance& look = store.look(i);
            if (look.type > Type::Image || look.blend > Blend::Add) [[unlikely]] {
                writer.addAsQuads(i++, 0);
                continue;
            }
            // Its size, colour and angle follow its age, so only its place is left to the shader.
            const float moves = store.motion(i).age > 0 ? 1 : 0;
            const float age = (store.motion(i).age - static_cast<float>(behind)) * moves;
            const float scale = (look.scale - look.scaleFade * age) / 2;
            float halfWidth = look.width * scale;
            float halfHeight = look.height * scale;
            if (look.type == Type::Circle) halfWidth = halfHeight = std::max(halfWidth, halfHeight);
            const Writer::Form form = writer.formOf(look.type, look.image, halfWidth, halfHeight, 0);
            const Point start = look.origin + Point{look.width / 2, look.height / 2} - writer.origin();
            const auto startX = static_cast<float>(start.x), startY = static_cast<float>(start.y);
            const double angle = 1.0 * look.spin * age;
            const float alpha = std::min(look.alpha - look.alphaFade * age, 1.0F) * system.alpha;
            const Pixel color = quadColor(look.color, alpha, look.blend);
            const std::size_t twin = i;
            do {
                const ParticleStore::Motion motion = store.motion(i);
                const Writer::Pose pose{
                    startX + motion.x, startY + motion.y, moves * motion.speedX, moves * motion.speedY, angle, 0};
                writer.add(i, form, pose, color);
                ++i;
            } while (i < end && store.areTwins(i, twin));
        }
        writer.finish();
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
