#include "cast.hpp"

#include "protocol.hpp"

#include <bit>

namespace limner::net {
namespace {

constexpr std::uint32_t numberFields = (1U << field::Text) - 1;
constexpr std::uint32_t wireFields = numberFields | 1U << field::Text;

void decodeChange(Reader& reader, Figure& figure) {
    std::uint32_t mask = 0;
    reader.whole(mask, wireFields);
    for (std::uint32_t left = mask & numberFields; left != 0; left &= left - 1) {
        std::int32_t& number = figure.numbers[std::countr_zero(left)];
        reader.integer(number, number);
    }
    if (mask <= numberFields) return;
    std::string_view text;
    reader.bytes(text, most::sharedText);
    figure.text = text.empty() ? nullptr : std::make_shared<const std::string>(text);
}

} // namespace

void encodeChange(const Figure& before, const Figure& now, std::string& to) {
    Figure expected = before;
    expected.numbers[field::X] = wrappingAdd(before.numbers[field::X], now.numbers[field::StepX]);
    expected.numbers[field::Y] = wrappingAdd(before.numbers[field::Y], now.numbers[field::StepY]);
    const std::uint32_t mask = now.differences(expected) & wireFields;
    if (mask == 0) return;
    Writer writer(to);
    writer.whole(mask);
    for (std::uint32_t left = mask & numberFields; left != 0; left &= left - 1)
        writer.integer(now.numbers[std::countr_zero(left)], expected.numbers[std::countr_zero(left)]);
    if (mask > numberFields) writer.bytes(now.words(), most::sharedText);
}

void CastWriter::name(ActorId id, bool gone) {
    writer_.whole((id - last_ - 1) << 1 | (gone ? 1 : 0));
    last_ = id;
}

void CastWriter::changed(ActorId id, std::string_view change) {
    if (!change.empty()) added(id, change);
}

void CastWriter::added(ActorId id, std::string_view change) {
    name(id, false);
    if (change.empty()) writer_.whole(0);
    writer_.rest(change);
}

void encodeCast(const Cast& before, const Cast& now, std::string& to) {
    CastWriter writer(to);
    std::string change;
    forEachOfBoth(before, now, [&](const Actor* old, const Actor* actor) {
        if (!actor) return writer.removed(old->id);
        change.clear();
        encodeChange(old ? old->figure : Figure(), actor->figure, change);
        old ? writer.changed(actor->id, change) : writer.added(actor->id, change);
    });
}

bool decodeCast(std::string_view bytes, const Cast& before, Cast& now, std::size_t most) {
    constexpr ActorId lastId = ActorId{1} << 53;
    now.clear();
    Reader reader(bytes);
    auto old = before.begin();
    for (ActorId id = 0; reader.left() > 0;) {
        std::uint64_t name = 0;
        reader.whole(name);
        id += (name >> 1) + 1;
        for (; old != before.end() && old->id < id; ++old) now.push_back(*old);
        const bool known = old != before.end() && old->id == id;
        if (name % 2 == 0) decodeChange(reader, now.emplace_back(known ? *old : Actor{id, {}}).figure);
        if (known) ++old;
        reader.require((known || name % 2 == 0) && id < lastId && now.size() <= most);
    }
    now.insert(now.end(), old, before.end());
    for (Actor& actor : now) actor.figure.coast();
    return reader.ok() && now.size() <= most;
}

} // namespace limner::net
