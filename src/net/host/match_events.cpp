#include "host/match_events.hpp"

#include "strings.hpp"
#include "transfer.hpp"
#include "wire.hpp"

namespace limner::net {
namespace {

template <class Stream>
void transferMatch(Stream& s, Subject<Stream, MatchHeader> header) {
    s.bytes(header.game, limit::key);
    s.bytes(header.name, limit::text);
    auto high = static_cast<std::uint32_t>(header.seed >> 32);
    auto low = static_cast<std::uint32_t>(header.seed);
    s.varint(high);
    s.varint(low);
    if constexpr (Stream::reads) header.seed = std::uint64_t{high} << 32 | low;
}

template <class Stream>
void transferMatch(Stream& s, Subject<Stream, MatchEvent> event) {
    transferEnum(s, event.kind, MatchEvent::Kind::Dismiss);
    if (event.kind == MatchEvent::Kind::Time) return s.number(event.time);
    s.varint(event.player);
    s.varint(event.number);
    s.bytes(event.text, limit::serverPacket);
    if (event.kind == MatchEvent::Kind::Admit) s.bytes(event.identity, limit::text);
}

} // namespace

void MatchHeader::writeTo(std::string& bytes) const {
    Writer writer(bytes);
    writer.rest(magic);
    writer.varint(version);
    transferMatch(writer, *this);
}

MatchHeader MatchHeader::take(std::string_view& bytes) {
    if (!bytes.starts_with(magic)) throw Error("it is not a recorded match");
    Reader reader(bytes.substr(magic.size()));
    std::uint32_t found = 0;
    reader.varint(found);
    if (found > version)
        throw Error("it is in format version " + std::to_string(found) +
                    ", from a newer Limner; this one reads version " + std::to_string(version));
    MatchHeader header;
    transferMatch(reader, header);
    reader.rest(bytes);
    if (!reader.ok()) throw Error("it is truncated");
    return header;
}

void MatchEvent::writeTo(std::string& bytes) const {
    Writer writer(bytes);
    transferMatch(writer, *this);
}

bool MatchEvent::take(std::string_view& bytes) {
    Reader reader(bytes);
    transferMatch(reader, *this);
    if (!reader.ok()) return false;
    reader.rest(bytes);
    return true;
}

} // namespace limner::net
