#pragma once

#include "instance_set.hpp"

#include <cmath>

namespace limner {

/// Appends to one block of an InstanceSet. It is inline, so that a loop over things keeps its state in registers.
class InstanceSet::Writer {
public:
    /// A component or a particle, in world pixels and radians.
    struct Thing {
        Point center;
        float stepX, stepY;
        float halfWidth, halfHeight; ///< Positive.
        bool flipX, flipY;
        double angle;
        float stepAngle;
        Type type;
        const Image& image;
        Pixel color;
        std::int16_t layer;
    };

    Writer(InstanceSet& set, std::size_t block)
        : images_(set.images_), runs_(set.blocks_[block].runs), instances_(set.buffer_.instances.data()),
          places_(set.places_.data()), origin_(set.aim_.origin()),
          halfWidth_(static_cast<float>(set.aim_.area.right - origin_.x)),
          halfHeight_(static_cast<float>(set.aim_.area.bottom - origin_.y)), zoom_(static_cast<float>(set.aim_.zoom)),
          next_(runs_.empty() ? static_cast<std::uint32_t>(block * blockSize) : runs_.back().end) {
        if (!runs_.empty()) kind_ = kindOf(runs_.back());
    }
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    [[gnu::always_inline]] ~Writer() {
        if (!runs_.empty()) runs_.back().end = next_;
    }

    [[gnu::always_inline]] void addAsQuads(std::size_t index, std::int16_t layer) {
        append(index, {.layer = layer, .asQuads = true});
    }

    [[gnu::always_inline]] void add(std::size_t index, const Thing& thing) {
        const auto x = static_cast<float>(thing.center.x - origin_.x);
        const auto y = static_cast<float>(thing.center.y - origin_.y);
        // This bound holds at any angle, and all along the step.
        const float reach = thing.halfWidth + thing.halfHeight + std::abs(thing.stepX) + std::abs(thing.stepY);
        const auto isInArea = [&](float by) { return std::abs(x) < halfWidth_ + by && std::abs(y) < halfHeight_ + by; };
        const float halfX = thing.halfWidth * zoom_;
        const float halfY = thing.halfHeight * zoom_;

        Run kind{.layer = thing.layer};
        Instance& instance = instances_[next_];
        if (thing.type == Type::Image) [[likely]] {
            const Quad* texels = images_.recentTexels(thing.image, halfX, halfY);
            if (!texels) [[unlikely]] {
                if (isInArea(reach * static_cast<float>(overhangOf(thing.image)))) addAsQuads(index, thing.layer);
                return;
            }
            instance.source = texels->source;
            kind.page = texels->page;
            if (std::abs(halfX - texels->ux) + std::abs(halfY - texels->vy) > copyTolerance)
                kind.detail = Detail::Smooth;
        } else {
            const bool isCircle = thing.type == Type::Circle;
            instance.source = {isCircle};
            kind.detail = isCircle ? Detail::Round : halfX < 0.5F || halfY < 0.5F ? Detail::Smooth : Detail::Crisp;
            kind.asQuads = halfX < minHalfSize || halfY < minHalfSize;
        }
        if (!isInArea(reach)) return;

        instance.angle = instance.stepAngle = 0;
        if (thing.angle != 0 || thing.stepAngle != 0) {
            instance.angle = unitsOf(thing.angle);
            instance.stepAngle = unitsOf(thing.stepAngle);
            kind.detail = std::max(kind.detail, Detail::Smooth);
            // Only a quad is crisp at a quarter turn, and only its angle is exact enough to tell whether it is at one.
            if (thing.angle != 0 && (instance.angle % quarterTurn == 0 || !(std::abs(thing.angle) < 1e9)))
                kind.asQuads = true;
        }
        if (kind.asQuads || !(reach * zoom_ < maxReach)) [[unlikely]]
            return addAsQuads(index, thing.layer);

        instance.x = x;
        instance.y = y;
        instance.stepX = thing.stepX;
        instance.stepY = thing.stepY;
        instance.halfWidth = thing.flipX ? -thing.halfWidth : thing.halfWidth;
        instance.halfHeight = thing.flipY ? -thing.halfHeight : thing.halfHeight;
        instance.color = thing.color;
        append(index, kind);
    }

private:
    // These three are in the frame's pixels. A GPU's sine is too rough to place the corners of a larger shape.
    static constexpr float maxReach = 512;
    static constexpr float minHalfSize = 1.0F / 64;
    static constexpr float copyTolerance = 1.0F / 1024;
    static constexpr int quarterTurn = 1 << 14;

    /// Whole turns drop out of the low bits.
    static std::int16_t unitsOf(double radians) {
        constexpr double shift = 0x3p51; // adding this leaves the nearest integer in the low bits
        return static_cast<std::int16_t>(__builtin_bit_cast(std::uint64_t, radians* Instance::unitsInRadian + shift));
    }

    /// All of a run but its range, as one number.
    static std::uint64_t kindOf(const Run& run) {
        return std::uint64_t{static_cast<std::uint16_t>(run.layer)} << 32 | std::uint32_t{run.page} << 16 |
               static_cast<std::uint32_t>(run.detail) << 1 | (run.asQuads ? 1 : 0);
    }

    [[gnu::always_inline]] void append(std::size_t index, const Run& kind) {
        if (kindOf(kind) != kind_) [[unlikely]] {
            kind_ = kindOf(kind);
            continueRuns(runs_, {next_, next_, kind.layer, kind.page, kind.detail, kind.asQuads});
        }
        places_[next_++] = static_cast<std::uint16_t>(index % blockSize);
    }

    [[gnu::noinline]] static void continueRuns(std::vector<Run>& runs, Run next) {
        if (!runs.empty()) runs.back().end = next.first;
        if (runs.empty() || !runs.back().absorb(next)) runs.push_back(next);
    }

    const ImagePainter& images_;
    std::vector<Run>& runs_;
    Instance* const instances_;
    std::uint16_t* const places_;
    const Point origin_;
    const float halfWidth_, halfHeight_, zoom_; // of the aim
    std::uint32_t next_;
    std::uint64_t kind_ = UINT64_MAX; // a kind that the last run has absorbed
};

} // namespace limner
