#include "entity_delta.hpp"

#include "protocol.hpp"

#include <bit>
#include <utility>

namespace limner::net {
namespace {

constexpr std::uint32_t numberFields = (1U << field::Text) - 1;
constexpr std::uint32_t wireFields = numberFields | 1U << field::Text;

void decodeChange(Reader& reader, std::uint64_t tag, EntityState& state) {
    reader.require(tag % 2 == 0 && tag / 2 <= wireFields);
    const std::uint32_t mask = tag / 2 & wireFields;
    for (std::uint32_t left = mask & numberFields; left != 0; left &= left - 1) {
        std::int32_t& number = state.numbers[std::countr_zero(left)];
        reader.integer(number, number);
    }
    if (mask <= numberFields) return;
    std::string_view text;
    reader.bytes(text, limit::sharedText);
    state.text = text.empty() ? nullptr : std::make_shared<const std::string>(text);
}

} // namespace

void encodeChange(const EntityState& before, const EntityState& now, std::string& to) {
    EntityState expected = before;
    expected.numbers[field::X] = wrappingAdd(before.numbers[field::X], now.numbers[field::StepX]);
    expected.numbers[field::Y] = wrappingAdd(before.numbers[field::Y], now.numbers[field::StepY]);
    const std::uint32_t mask = now.differences(expected) & wireFields;
    if (mask == 0) return;
    Writer writer(to);
    writer.varint(std::uint64_t{mask} * 2);
    for (std::uint32_t left = mask & numberFields; left != 0; left &= left - 1)
        writer.integer(now.numbers[std::countr_zero(left)], expected.numbers[std::countr_zero(left)]);
    if (mask > numberFields) writer.bytes(now.textView(), limit::sharedText);
}

void DeltaWriter::added(EntityId id, std::string_view change) {
    skip();
    writer_.varint((id - std::exchange(last_, id) - 1) * 8 + DeltaOp::Add);
    if (change.empty()) writer_.varint(0);
    writer_.rest(change);
}

void DeltaWriter::removed(EntityId id) {
    last_ = id;
    skip();
    writer_.varint(DeltaOp::Remove);
}

void encodeDelta(const EntityList& before, const EntityList& now, std::string& to) {
    DeltaWriter writer(to);
    std::string change;
    forEachOfBoth(before, now, [&](const Entity* old, const Entity* entity) {
        if (!entity) return writer.removed(old->id);
        change.clear();
        encodeChange(old ? old->state : EntityState(), entity->state, change);
        old ? writer.kept(entity->id, change) : writer.added(entity->id, change);
    });
}

bool decodeDelta(std::string_view bytes, const EntityList& before, EntityList& now, std::size_t most) {
    constexpr EntityId lastId = EntityId{1} << 53;
    now.clear();
    Reader reader(bytes);
    auto old = before.begin();
    for (EntityId id = 0; reader.left() > 0;) {
        std::uint64_t tag = 0;
        reader.varint(tag);
        if (tag % 8 == DeltaOp::Add) {
            id += tag / 8 + 1;
            reader.varint(tag);
            reader.require(id < (old != before.end() ? old->id : lastId) && now.size() < most);
            decodeChange(reader, tag, now.emplace_back(Entity{id, {}}).state);
            continue;
        }
        const auto count = static_cast<std::int64_t>(tag % 8 == DeltaOp::Skip ? tag / 8 + 1 : 1);
        if (count > before.end() - old) return false;
        const auto end = old + static_cast<std::ptrdiff_t>(count);
        if (tag != DeltaOp::Remove) now.insert(now.end(), old, end);
        if (tag != DeltaOp::Remove && tag % 8 != DeltaOp::Skip) decodeChange(reader, tag, now.back().state);
        old = end;
        id = std::prev(end)->id;
    }
    now.insert(now.end(), old, before.end());
    for (Entity& entity : now) entity.state.extrapolate();
    return reader.ok() && now.size() <= most;
}

} // namespace limner::net
