#include "entity_state.hpp"

#include "protocol.hpp"
#include "query/member_index.hpp"
#include "strings.hpp"
#include "wire.hpp"

#include <limner/report.hpp>
#include <limner/sprite.hpp>
#include <limner/trig.hpp>

#include <algorithm>
#include <cmath>

namespace limner::net {
namespace {

constexpr double perRadian = EntityState::perTurn / (2 * trig::pi);
constexpr double perUnit = 256; // of alpha and scale

// The rest of the Flags.
constexpr int flipXFlag = 1 << 3;
constexpr int flipYFlag = 1 << 4;
constexpr int crashesAsCircleFlag = 1 << 5;
constexpr int uprightFlag = 1 << 6;
constexpr int roundFlag = 1 << 7;
constexpr int additiveFlag = 1 << 8;
constexpr int solidShift = 9;
constexpr int solidFlags = 7 << solidShift;
constexpr int blendShift = 12; // the blends after Add, counted from 1
constexpr int blendFlags = 3 << blendShift;

constexpr FieldMask flagsMask(std::uint32_t flags) {
    return FieldMask{flags} << 32;
}

/// Wraps an angle to within half a turn of 0.
std::int32_t withinTurn(std::int32_t angle) {
    return (wrappingAdd(angle, EntityState::perTurn / 2) & (EntityState::perTurn - 1)) - EntityState::perTurn / 2;
}

/// The difference between two poses: x, y, and the angle by the shorter way round.
std::array<double, 3> differenceOf(const Pose& from, const Pose& to) {
    if (from.teleports != to.teleports) return {};
    return {double(to.x) - from.x, double(to.y) - from.y, double(withinTurn(wrappingSubtract(to.angle, from.angle)))};
}

void captureText(std::shared_ptr<const std::string>& to, const std::string& text, std::size_t most, const char* what) {
    if (to ? *to == text : text.empty()) return;
    if (text.size() > most)
        return report("a shared component's " + (what + (" was not sent: it is over " + std::to_string(most))) +
                      " bytes");
    to = text.empty() ? nullptr : std::make_shared<const std::string>(text);
}

} // namespace

void cue(Component& component, std::string_view name) {
    shared(component).fields.add(cueMark + std::string(name), 1);
}

const FieldMask EntityState::predictedFields =
    0xffU << field::Values | 1U << field::Width | 1U << field::Height | 1U << field::Radius | 1U << field::Named |
    flagsMask(hiddenFlag | flipXFlag | flipYFlag | crashesAsCircleFlag | uprightFlag);

void EntityState::captureNumbers(const ComponentFields& fields, const Shared& shared, int role) {
    const auto flag = [](bool on, int bit) { return on ? bit : 0; };
    const double turns = fields.angle / (2 * trig::pi);
    numbers[field::Angle] = withinTurn(roundToInt32((turns - std::floor(turns)) * perTurn));
    std::copy(shared.values.begin(), shared.values.end(), numbers.begin() + field::Values);
    numbers[field::X] = roundToInt32(fields.x * perPixel);
    numbers[field::Y] = roundToInt32(fields.y * perPixel);
    numbers[field::Width] = roundToInt32(fields.width * perPixel);
    numbers[field::Height] = roundToInt32(fields.height * perPixel);
    numbers[field::Radius] = roundToInt32(fields.radius * perPixel);
    numbers[field::Color] = __builtin_bit_cast(std::int32_t, fields.color);
    numbers[field::Alpha] = roundToInt32((fields.alpha - 1) * perUnit);
    numbers[field::Scale] = roundToInt32((fields.scale - 1) * perUnit);
    numbers[field::Layer] = fields.layer;
    numbers[field::Flags] =
        flag(fields.hidden, hiddenFlag) | flag(shared.everywhere, everywhereFlag) | role |
        flag(fields.pushable && fields.collide != Collide::No, pushableFlag) | flag(shared.passesOn, passesOnFlag) |
        flag(fields.flipX, flipXFlag) | flag(fields.flipY, flipYFlag) | flag(fields.isCircle, crashesAsCircleFlag) |
        flag(!fields.changeAngle, uprightFlag) | flag(fields.type == Type::Circle, roundFlag) |
        flag(fields.blend == Blend::Add, additiveFlag) | static_cast<int>(fields.solid) << solidShift |
        (std::max(static_cast<int>(fields.blend) - 1, 0) << blendShift & blendFlags);
    numbers[field::Kind] = shared.kind;
    numbers[field::Owner] = static_cast<std::int32_t>(shared.owner);
}

void EntityState::captureRecord(const Component& component, Shared& shared) {
    if (component.type == Type::Image)
        if (const auto* sprite = dynamic_cast<const AnimatedSprite*>(&component)) shared.clip = sprite->currentAnim();
    captureText(text, shared.text, limit::sharedText, "text");
    captureText(clip, shared.clip, limit::key, "clip");
    named = shared.fields;
}

void EntityState::applyTo(ComponentFields& fields, Shared& shared, FieldMask mask) const {
    const auto wants = [mask](int index) { return (mask >> index & 1) != 0; };
    const auto wantsFlag = [mask](int flag) { return (mask & flagsMask(flag)) != 0; };
    for (int i = 0; i < std::ssize(shared.values); ++i)
        if (wants(field::Values + i)) shared.values[i] = numbers[field::Values + i];
    if (wants(field::Width)) fields.width = numbers[field::Width] / perPixel;
    if (wants(field::Height)) fields.height = numbers[field::Height] / perPixel;
    if (wants(field::Radius)) fields.radius = numbers[field::Radius] / perPixel;
    if (wants(field::Color)) fields.color = __builtin_bit_cast(Color, numbers[field::Color]);
    if (wants(field::Alpha)) fields.alpha = static_cast<float>(1 + numbers[field::Alpha] / perUnit);
    if (wants(field::Scale)) fields.scale = static_cast<float>(1 + numbers[field::Scale] / perUnit);
    if (wants(field::Layer)) fields.layer = static_cast<std::int16_t>(numbers[field::Layer]);
    if (wants(field::Kind)) shared.kind = numbers[field::Kind];
    if (wants(field::Owner)) shared.owner = numbers[field::Owner];
    if (wants(field::Text)) shared.text = textView();
    if (wants(field::Clip)) shared.clip = clipView();
    if (wants(field::Named)) shared.fields = named;

    if (wantsFlag(hiddenFlag)) fields.hidden = has(hiddenFlag);
    if (wantsFlag(everywhereFlag)) shared.everywhere = has(everywhereFlag);
    if (wantsFlag(passesOnFlag)) shared.passesOn = has(passesOnFlag);
    if (wantsFlag(pushableFlag)) fields.pushable = has(pushableFlag);
    if (wantsFlag(flipXFlag)) fields.flipX = has(flipXFlag);
    if (wantsFlag(flipYFlag)) fields.flipY = has(flipYFlag);
    if (wantsFlag(crashesAsCircleFlag)) fields.isCircle = has(crashesAsCircleFlag);
    if (wantsFlag(uprightFlag)) fields.changeAngle = !has(uprightFlag);
    if (wantsFlag(additiveFlag | blendFlags)) {
        const int other = (numbers[field::Flags] & blendFlags) >> blendShift;
        fields.blend = static_cast<Blend>(other + (other > 0 || has(additiveFlag) ? 1 : 0));
    }
    // A component that the game has made an image or text keeps that type.
    if (wantsFlag(roundFlag) && (fields.type == Type::Rect || fields.type == Type::Circle))
        fields.type = has(roundFlag) ? Type::Circle : Type::Rect;
    if (wantsFlag(solidFlags))
        fields.solid =
            std::min(static_cast<Solid>((numbers[field::Flags] & solidFlags) >> solidShift), Solid::SlopeLeft);
}

void EntityState::stepFrom(const Numbers& before) {
    const bool teleported = numbers[field::Teleports] != before[field::Teleports];
    numbers[field::StepX] = teleported ? 0 : wrappingSubtract(numbers[field::X], before[field::X]);
    numbers[field::StepY] = teleported ? 0 : wrappingSubtract(numbers[field::Y], before[field::Y]);
}

void EntityState::extrapolate() {
    numbers[field::X] = wrappingAdd(numbers[field::X], numbers[field::StepX]);
    numbers[field::Y] = wrappingAdd(numbers[field::Y], numbers[field::StepY]);
}

void EntityState::countTeleport() {
    numbers[field::Teleports] = wrappingAdd(numbers[field::Teleports], 1);
}

FieldMask EntityState::differences(const EntityState& other) const {
    FieldMask mask = flagsMask(numbers[field::Flags] ^ other.numbers[field::Flags]);
    for (int i = 0; i < field::Text; ++i) mask |= FieldMask{numbers[i] != other.numbers[i]} << i;
    return mask | FieldMask{text != other.text && textView() != other.textView()} << field::Text |
           FieldMask{named != other.named} << field::Named |
           FieldMask{clip != other.clip && clipView() != other.clipView()} << field::Clip;
}

Pose Pose::towards(const Pose& to, double share) const {
    const auto [dx, dy, turn] = differenceOf(*this, to);
    return {roundToInt32(x + dx * share), roundToInt32(y + dy * share), withinTurn(roundToInt32(angle + turn * share)),
            teleports};
}

void DrawnPose::put(Component& component) const {
    component.x = at.x;
    component.y = at.y;
    component.angle = angle;
    MemberIndex::noteMoved(component);
}

DrawnPose DrawnPose::between(const Pose& from, const Pose& to, double share) {
    const auto [dx, dy, turn] = differenceOf(from, to);
    return {Point{from.x + dx * share, from.y + dy * share} * (1 / EntityState::perPixel),
            (from.angle + turn * share) / perRadian};
}

} // namespace limner::net
