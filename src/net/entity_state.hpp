#pragma once

#include <limner/net/shared.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace limner::net {

/// The numbers of an EntityState, in their order on the wire. The first six change most, and their mask is one byte.
namespace field {
enum Index : std::uint8_t {
    StepX, ///< The movement since the previous snapshot. The receiver expects the same again.
    StepY,
    Angle,
    Values,
    X = Values + 8,
    Y,
    Teleports, ///< Counts teleports. The entity is not interpolated across a change of this.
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
    Text, ///< From here on, they are only in a mask.
    Named,
    Clip,
};
} // namespace field

/// A bit for each field. The upper half, which is never sent, has a bit for each of the Flags.
using FieldMask = std::uint64_t;
using Numbers = std::array<std::int32_t, field::Text>;

/// The replicated fields of a shared component, quantised to whole numbers.
struct EntityState {
    static constexpr double perPixel = 8;
    static constexpr int perTurn = 1024;
    // Bits of the Flags field.
    static constexpr int hiddenFlag = 1 << 0;
    static constexpr int everywhereFlag = 1 << 1;
    static constexpr int bodyFlag = 1 << 2; ///< Its owner's controls steer it.
    static constexpr int pushableFlag = 1 << 14;
    static constexpr int shotFlag = 1 << 15; ///< It is from launch().
    static constexpr int passesOnFlag = 1 << 16;
    static constexpr int offeredFlag = 1 << 17; ///< Its owner has gone, and the player that it now names may claim it.
    /// The fields that a predicted body has from its BodyState instead.
    static const FieldMask predictedFields;

    Numbers numbers{};
    std::shared_ptr<const std::string> text{}; ///< Null for none.
    std::shared_ptr<const std::string> clip{};
    Fields named{};

    /// Copies a component's numbers, except for the steps, Teleports and Key. `role` is bodyFlag, shotFlag or 0.
    void captureNumbers(const ComponentFields& fields, const Shared& shared, int role);
    /// Copies its text, clip and public fields.
    void captureRecord(const Component& component, Shared& shared);
    /// Writes the fields in `mask` to a component, except for the position and the angle.
    void applyTo(ComponentFields& fields, Shared& shared, FieldMask mask) const;
    /// Sets the step to the movement since `before`.
    void stepFrom(const Numbers& before);
    /// Moves the position by one step.
    void extrapolate();
    void countTeleport();

    std::string_view textView() const { return text ? std::string_view(*text) : std::string_view(); }
    std::string_view clipView() const { return clip ? std::string_view(*clip) : std::string_view(); }
    /// The size of all but its numbers.
    std::size_t recordBytes() const { return textView().size() + clipView().size() + named.bytes(); }
    bool has(int flag) const { return (numbers[field::Flags] & flag) != 0; }
    FieldMask differences(const EntityState& other) const;
};

/// Grows with each entity that a room or a client shares.
using EntityId = std::uint64_t;

/// Which of a component's three sets of fields an entity holds. The hidden ones are entities with nothing else in them,
/// whose ids have the audience in their high bits.
enum class Audience : std::uint8_t { Everybody, Team, Owner };
inline constexpr std::array audiences{Audience::Everybody, Audience::Team, Audience::Owner};
inline constexpr int audienceShift = 40;

constexpr EntityId idFor(Audience audience, EntityId id) {
    return id | EntityId{static_cast<std::uint8_t>(audience)} << audienceShift;
}

constexpr Fields& fieldsFor(Audience audience, Shared& shared) {
    return audience == Audience::Owner  ? shared.ownerFields
           : audience == Audience::Team ? shared.teamFields
                                        : shared.fields;
}

/// The name of a cue's count starts with this.
inline constexpr char cueMark = '!';

struct Entity {
    EntityId id = 0;
    EntityState state;
};

/// Entities in the order of their ids.
using EntityList = std::vector<Entity>;

/// An entity's position and angle at one snapshot.
struct Pose {
    std::int32_t x = 0, y = 0, angle = 0, teleports = 0;

    static Pose of(const Numbers& n) { return {n[field::X], n[field::Y], n[field::Angle], n[field::Teleports]}; }
    /// Interpolates, and rounds to whole numbers. Across a teleport it keeps this pose.
    Pose towards(const Pose& to, double share) const;
};

/// An entity's position and angle on screen.
struct DrawnPose {
    Point at;
    double angle = 0;

    static DrawnPose of(const ComponentFields& fields) { return {{fields.x, fields.y}, fields.angle}; }
    /// Moves a component there, for the queries that follow too.
    void put(Component& component) const;
    bool operator==(const DrawnPose&) const = default;

    /// Interpolates between two poses. The client draws the result, and the room rewinds to it.
    static DrawnPose between(const Pose& from, const Pose& to, double share);
};

} // namespace limner::net
