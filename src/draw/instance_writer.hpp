#pragma once

#include "instance_set.hpp"

#include <cmath>

namespace limner {

/// Appends to one block of an InstanceSet. It is inline, and add() makes no call, so that a loop over things keeps
/// its state in registers: V8 spills it all if the loop has a call anywhere.
class InstanceSet::Writer {
public:
    /// All of a Run but its range, as one number.
    using Kind = std::uint64_t;

    /// What follows from a thing's look, but for its colour. Neighbours often share it. Lengths are the world's.
    struct Form {
        float halfWidth = 0, halfHeight = 0;
        float reach = -INFINITY; ///< From its centre, at any angle. So a Form() is never in view.
        std::array<std::uint16_t, 4> source{};
        Kind upright = 0, turned = 0;
    };
    /// Where a thing is, and how far the last tick moved it. The centre is measured from the set's origin.
    struct Pose {
        float x, y;
        float stepX, stepY;
        double angle;
        float stepAngle;
    };

    /// Where the kind changes. Its members have no initialisers, so that an array of these costs nothing to make.
    struct Change {
        std::uint32_t at;
        Kind kind;
    };
    using Changes = std::array<Change, blockSize>;

    /// `changes` is scratch.
    [[gnu::always_inline]] Writer(InstanceSet& set, std::size_t block, Changes& changes)
        : images_(set.images_), runs_(set.blocks_[block].runs), instances_(set.buffer_.instances.data()),
          places_(set.places_.data()), origin_(set.aim_.origin()),
          halfWidth_(static_cast<float>(set.aim_.area.right - origin_.x)),
          halfHeight_(static_cast<float>(set.aim_.area.bottom - origin_.y)), zoom_(static_cast<float>(set.aim_.zoom)),
          firstChange_(changes.data()), nextChange_(changes.data()),
          next_(runs_.empty() ? static_cast<std::uint32_t>(block * blockSize) : runs_.back().end) {
        if (!runs_.empty()) kind_ = kindOf(runs_.back());
    }

    /// Extends the block's runs by what has been added.
    [[gnu::always_inline]] void finish() {
        for (const Change* change = firstChange_; change != nextChange_; ++change) continueRuns(runs_, *change);
        if (!runs_.empty()) runs_.back().end = next_;
    }

    Point origin() const { return origin_; }

    [[gnu::always_inline]] Form formOf(Type type, const Image& image, float halfWidth, float halfHeight,
                                       std::int16_t layer) const {
        if (!(halfWidth > 0 && halfHeight > 0)) [[unlikely]]
            return {};
        Form form{halfWidth, halfHeight, halfWidth + halfHeight};
        const float halfX = halfWidth * zoom_;
        const float halfY = halfHeight * zoom_;
        Run run{.layer = layer};
        if (type != Type::Image) {
            const bool isCircle = type == Type::Circle;
            form.source = {isCircle};
            run.detail = isCircle ? Detail::Round : halfX < 0.5F || halfY < 0.5F ? Detail::Smooth : Detail::Crisp;
            run.asQuads = halfX < minHalfSize || halfY < minHalfSize;
        } else if (const Quad* texels = images_.recentTexels(image, halfX, halfY)) [[likely]] {
            form.source = texels->source;
            run.page = texels->page;
            if (std::abs(halfX - texels->ux) + std::abs(halfY - texels->vy) > copyTolerance)
                run.detail = Detail::Smooth;
        } else {
            form.reach *= static_cast<float>(overhangOf(image));
            run.asQuads = true;
        }
        form.upright = kindOf(run);
        run.detail = std::max(run.detail, Detail::Smooth);
        form.turned = kindOf(run);
        return form;
    }

    [[gnu::always_inline]] void addAsQuads(std::size_t index, std::int16_t layer) {
        append(index, kindOf({.layer = layer, .asQuads = true}));
    }

    /// Leaves the thing out unless it is in the area at some point of its step.
    [[gnu::always_inline]] void add(std::size_t index, const Form& form, const Pose& pose, Pixel color,
                                    bool flipX = false, bool flipY = false) {
        const float reach = form.reach + std::abs(pose.stepX) + std::abs(pose.stepY);
        if (!(std::abs(pose.x) < halfWidth_ + reach && std::abs(pose.y) < halfHeight_ + reach) || color == 0) return;

        Kind kind = form.upright;
        std::int16_t angle = 0, stepAngle = 0;
        if (pose.angle != 0 || pose.stepAngle != 0) {
            kind = form.turned;
            angle = unitsOf(pose.angle);
            stepAngle = unitsOf(pose.stepAngle);
            // Only a quad is crisp at a quarter turn, and only its angle is exact enough to tell whether it is at one.
            if (pose.angle != 0 && (angle % quarterTurn == 0 || !(std::abs(pose.angle) < 1e9))) kind |= asQuadsBit;
        }
        if (!(reach * zoom_ < maxReach)) [[unlikely]]
            kind |= asQuadsBit;
        instances_[next_] = {pose.x,
                             pose.y,
                             pose.stepX,
                             pose.stepY,
                             flipX ? -form.halfWidth : form.halfWidth,
                             flipY ? -form.halfHeight : form.halfHeight,
                             angle,
                             stepAngle,
                             color,
                             form.source};
        append(index, kind);
    }

private:
    // These three are in the frame's pixels. A GPU's sine is too rough to place the corners of a larger shape.
    static constexpr float maxReach = 512;
    static constexpr float minHalfSize = 1.0F / 64;
    static constexpr float copyTolerance = 1.0F / 1024;
    static constexpr int quarterTurn = 1 << 14;
    static constexpr Kind asQuadsBit = 1;

    /// Whole turns drop out of the low bits.
    static std::int16_t unitsOf(double radians) {
        constexpr double shift = 0x3p51; // adding this leaves the nearest integer in the low bits
        return static_cast<std::int16_t>(__builtin_bit_cast(std::uint64_t, radians* Instance::unitsInRadian + shift));
    }

    static Kind kindOf(const Run& run) {
        return Kind{static_cast<std::uint16_t>(run.layer)} << 32 | std::uint32_t{run.page} << 16 |
               static_cast<std::uint32_t>(run.detail) << 8 | (run.asQuads ? asQuadsBit : 0);
    }

    [[gnu::always_inline]] void append(std::size_t index, Kind kind) {
        if (kind != kind_) [[unlikely]]
            *nextChange_++ = {next_, kind_ = kind};
        places_[next_++] = static_cast<std::uint16_t>(index % blockSize);
    }

    static void continueRuns(std::vector<Run>& runs, const Change& change) {
        const auto [first, kind] = change;
        Run next{first, first, static_cast<std::int16_t>(kind >> 32), InstanceDraw::noPage, Detail::Crisp, true};
        if ((kind & asQuadsBit) == 0) {
            next.page = static_cast<std::uint16_t>(kind >> 16);
            next.detail = static_cast<Detail>(kind >> 8 & 255);
            next.asQuads = false;
        }
        if (!runs.empty()) runs.back().end = first;
        if (runs.empty() || !runs.back().absorb(next)) runs.push_back(next);
    }

    const ImagePainter& images_;
    std::vector<Run>& runs_;
    Instance* const instances_;
    std::uint16_t* const places_;
    const Point origin_;
    const float halfWidth_, halfHeight_, zoom_; // of the aim
    const Change* const firstChange_;
    Change* nextChange_;
    std::uint32_t next_;
    Kind kind_ = UINT64_MAX; // a kind that the last run has absorbed
};

} // namespace limner
