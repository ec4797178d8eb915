#include "entity_delta.hpp"

#include "field_codec.hpp"
#include "protocol.hpp"

#include <bit>
#include <utility>

namespace limner::net {
namespace {

constexpr std::uint32_t numberFields = (1U << field::Text) - 1;
constexpr std::uint32_t wireFields = numberFields | 1U << field::Text;

std::shared_ptr<const std::string> decodeText(Reader& reader, std::size_t most) {
    std::string_view text;
    reader.bytes(text, most);
    return text.empty() ? nullptr : std::make_shared<const std::string>(text);
}

void decodeChange(Reader& reader, std::uint64_t tag, EntityState& state) {
    reader.require(tag % 2 == 0 && tag / 2 <= wireFields);
    const std::uint32_t mask = tag / 2 & wireFields;
    for (std::uint32_t left = mask & numberFields; left != 0; left &= left - 1) {
        std::int32_t& number = state.numbers[std::countr_zero(left)];
        reader.integer(number, number);
    }
    if (mask <= numberFields) return;
    state.text = decodeText(reader, limit::sharedText);
}

bool isEdit(std::uint64_t tag) {
    return tag % 8 == DeltaOp::SetField || (tag % 8 == DeltaOp::Remove && tag != DeltaOp::Remove);
}

void decodeEdit(Reader& reader, std::uint64_t tag, EntityState& state) {
    if (tag == DeltaOp::SetClip) return void(state.clip = decodeText(reader, limit::key));
    if (tag == DeltaOp::AddField) return readField(reader, state.named);

    std::uint64_t index = tag / 8;
    if (tag == DeltaOp::RemoveField) reader.varint(index);
    reader.require(index < state.named.all().size() && (tag == DeltaOp::RemoveField || tag % 8 == DeltaOp::SetField));
    if (!reader.ok()) return;
    Fields::Field field = state.named.all()[index];
    if (tag == DeltaOp::RemoveField) return state.named.remove(field.name);
    FieldValue value;
    transferValue(reader, value, &field.value);
    reader.require(!state.named.trySet(field.name, std::move(value)));
}

std::size_t textSize(const FieldValue& field) {
    const auto* text = std::get_if<std::string>(&field.value);
    return text ? text->size() : sizeof(double);
}

/// What shrinks goes first, so that the fields are within their limits after every edit.
void encodeEdits(const Fields& before, const Fields& now, Writer& writer) {
    std::uint64_t index = 0;
    for (const auto& [name, old] : before.all()) {
        if (now.find(name)) {
            ++index;
            continue;
        }
        writer.varint(DeltaOp::RemoveField);
        writer.varint(index);
    }
    for (const bool grows : {false, true}) {
        index = 0;
        for (const auto& [name, value] : now.all()) {
            const FieldValue* old = before.find(name);
            if (old && *old != value && grows == (textSize(value) > textSize(*old))) {
                writer.varint(index * 8 + DeltaOp::SetField);
                transferValue(writer, value, old);
            }
            index += old ? 1 : 0;
        }
    }
    for (const Fields::Field& field : now.all()) {
        if (before.find(field.name)) continue;
        writer.varint(DeltaOp::AddField);
        writeField(writer, field);
    }
}

} // namespace

void encodeChange(const EntityState& before, const EntityState& now, std::string& to) {
    Numbers expected = before.numbers;
    expected[field::X] = wrappingAdd(expected[field::X], now.numbers[field::StepX]);
    expected[field::Y] = wrappingAdd(expected[field::Y], now.numbers[field::StepY]);
    constexpr FieldMask place = 1U << field::X | 1U << field::Y;
    FieldMask changed = now.differences(before) & ~place;
    for (const int axis : {field::X, field::Y}) changed |= FieldMask{now.numbers[axis] != expected[axis]} << axis;
    if (changed == 0) return;

    Writer writer(to);
    const std::uint32_t mask = changed & wireFields;
    writer.varint(std::uint64_t{mask} * 2);
    for (std::uint32_t left = mask & numberFields; left != 0; left &= left - 1)
        writer.integer(now.numbers[std::countr_zero(left)], expected[std::countr_zero(left)]);
    if (mask > numberFields) writer.bytes(now.textView(), limit::sharedText);
    if ((changed >> field::Named & 1) != 0) encodeEdits(before.named, now.named, writer);
    if ((changed >> field::Clip & 1) == 0) return;
    writer.varint(DeltaOp::SetClip);
    writer.bytes(now.clipView(), limit::key);
}

void DeltaWriter::added(EntityId id, std::string_view change, bool isLikeLast) {
    skip();
    writer_.varint((id - std::exchange(last_, id) - 1) * 8 + DeltaOp::Add);
    const char first = static_cast<char>((change.empty() ? 0 : change[0]) | (isLikeLast ? 1 : 0));
    writer_.rest({&first, 1});
    if (!change.empty()) writer_.rest(change.substr(1));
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
            EntityState state = tag % 2 == 1 && !now.empty() ? now.back().state : EntityState();
            state.extrapolate();
            decodeChange(reader, tag / 2 * 2, now.emplace_back(Entity{id, std::move(state)}).state);
            continue;
        }
        if (isEdit(tag)) {
            if (now.empty()) return false;
            decodeEdit(reader, tag, now.back().state);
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
