#include "cast.hpp"

#include "protocol.hpp"

#include <bit>
#include <utility>

namespace limner::net {
namespace {

constexpr std::uint32_t numberFields = (1U << field::Text) - 1;
constexpr std::uint32_t wireFields = numberFields | 1U << field::Text;

void decodeChange(Reader& reader, std::uint64_t tag, Figure& figure) {
    reader.require(tag % 2 == 0 && tag / 2 <= wireFields);
    const std::uint32_t mask = tag / 2 & wireFields;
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
    writer.whole(std::uint64_t{mask} * 2);
    for (std::uint32_t left = mask & numberFields; left != 0; left &= left - 1)
        writer.integer(now.numbers[std::countr_zero(left)], expected.numbers[std::countr_zero(left)]);
    if (mask > numberFields) writer.bytes(now.words(), most::sharedText);
}

void CastWriter::added(ActorId id, std::string_view change) {
    skip();
    writer_.whole((id - std::exchange(last_, id) - 1) * 8 + CastStep::Add);
    if (change.empty()) writer_.whole(0);
    writer_.rest(change);
}

void CastWriter::removed(ActorId id) {
    last_ = id;
    skip();
    writer_.whole(CastStep::Remove);
}

void encodeCast(const Cast& before, const Cast& now, std::string& to) {
    CastWriter writer(to);
    std::string change;
    forEachOfBoth(before, now, [&](const Actor* old, const Actor* actor) {
        if (!actor) return writer.removed(old->id);
        change.clear();
        encodeChange(old ? old->figure : Figure(), actor->figure, change);
        old ? writer.kept(actor->id, change) : writer.added(actor->id, change);
    });
}

bool decodeCast(std::string_view bytes, const Cast& before, Cast& now, std::size_t most) {
    constexpr ActorId lastId = ActorId{1} << 53;
    now.clear();
    Reader reader(bytes);
    auto old = before.begin();
    for (ActorId id = 0; reader.left() > 0;) {
        std::uint64_t tag = 0;
        reader.whole(tag);
        if (tag % 8 == CastStep::Add) {
            id += tag / 8 + 1;
            reader.whole(tag);
            reader.require(id < (old != before.end() ? old->id : lastId) && now.size() < most);
            decodeChange(reader, tag, now.emplace_back(Actor{id, {}}).figure);
            continue;
        }
        const auto count = static_cast<std::int64_t>(tag % 8 == CastStep::Skip ? tag / 8 + 1 : 1);
        if (count > before.end() - old) return false;
        const auto end = old + static_cast<std::ptrdiff_t>(count);
        if (tag != CastStep::Remove) now.insert(now.end(), old, end);
        if (tag != CastStep::Remove && tag % 8 != CastStep::Skip) decodeChange(reader, tag, now.back().figure);
        old = end;
        id = std::prev(end)->id;
    }
    now.insert(now.end(), old, before.end());
    for (Actor& actor : now) actor.figure.coast();
    return reader.ok() && now.size() <= most;
}

} // namespace limner::net
