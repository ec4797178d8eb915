#pragma once

#include <limner/net/shared.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace limner::net {

/// The numbers of a EntityState, in their order on the wire. The first six change most, and their mask is one byte.
namespace field {
enum Index : std::uint8_t {
    StepX, ///< How far it has come since the snapshot before. It is expected to come as far again.
    StepY,
    Angle,
    Values,
    X = Values + 8,
    Y,
    Teleports, ///< Counts its jumps, across which it is not drawn.
    Width,
    Height,
    Radius,
    Color,
    Alpha,
    Scale,
    Layer,
    Flags,
    Kind,
    Owner,
    Key,  ///< Shared::id, if a client owns it.
    Text, ///< Only in a mask.
};
} // namespace field

/// A bit for each field. Off the wire, its upper half tells which of the Flags.
using FieldMask = std::uint64_t;
using Numbers = std::array<std::int32_t, field::Text>;

/// A shared component as it travels, in whole numbers.
struct EntityState {
    static constexpr double perPixel = 8;
    static constexpr int perTurn = 1024;
    // Among the Flags.
    static constexpr int hiddenFlag = 1 << 0;
    static constexpr int everywhereFlag = 1 << 1;
    static constexpr int bodyFlag = 1 << 2; ///< Its owner's controls steer it.
    /// The fields that a predicted body has from its BodyState instead.
    static const FieldMask predictedFields;

    Numbers numbers{};
    std::shared_ptr<const std::string> text; ///< Null for none.

    /// Takes all but the steps, Teleports and Key from a component.
    void capture(const ComponentFields& fields, const Shared& shared, bool isBody);
    /// Writes those of its fields that `mask` has, but for the place and the angle.
    void applyTo(ComponentFields& fields, Shared& shared, FieldMask mask) const;
    /// Notes how far it has come since `before`.
    void stepFrom(const Numbers& before);
    /// Goes on by its step.
    void extrapolate();
    void countTeleport();

    std::string_view textView() const { return text ? std::string_view(*text) : std::string_view(); }
    bool has(int flag) const { return (numbers[field::Flags] & flag) != 0; }
    FieldMask differences(const EntityState& other) const;
};

/// Grows with each actor that a room or a client shares.
using EntityId = std::uint64_t;

struct Entity {
    EntityId id = 0;
    EntityState state;
};

/// Actors in the order of their ids.
using EntityList = std::vector<Entity>;

/// Where a figure is at one snapshot.
struct Pose {
    std::int32_t x = 0, y = 0, angle = 0, teleports = 0;

    static Pose of(const Numbers& n) { return {n[field::X], n[field::Y], n[field::Angle], n[field::Teleports]}; }
    /// A share of the way to another, in whole steps. It stays where it is until a jump is made.
    Pose towards(const Pose& to, double share) const;
};

/// Where a figure is drawn.
struct DrawnPose {
    Point at;
    double angle = 0;

    /// A share of the way between two poses. The client shows this, and the room rewinds to it.
    static DrawnPose between(const Pose& from, const Pose& to, double share);
};

} // namespace limner::net
