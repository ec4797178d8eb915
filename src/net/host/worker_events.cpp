#include "host/worker_events.hpp"

#include "transfer.hpp"
#include "wire.hpp"

namespace limner::net {
namespace {

constexpr std::size_t anyLength = 1U << 30;

template <class Stream>
void transferEvent(Stream& s, Subject<Stream, WorkerEvent> event) {
    transferEnum(s, event.kind, WorkerEvent::Kind::Count);
    s.varint(event.id);
    s.varint(event.number);
    s.bytes(event.text, anyLength);
}

template <class Stream>
void transferOpening(Stream& s, Subject<Stream, WorkerOpening> opening) {
    for (auto* text : {&opening.room, &opening.identity.id, &opening.identity.name, &opening.identity.guestKey,
                       &opening.refusal, &opening.ticketGame, &opening.ticketMode, &opening.ticketIdentity})
        s.bytes(*text, anyLength);
    s.varint(opening.account);
    s.number(opening.scale);
    s.varint(opening.hasTicket);
    s.integer(opening.roomSize);
}

} // namespace

void WorkerEvent::writeTo(std::string& bytes) const {
    Writer writer(bytes);
    transferEvent(writer, *this);
}

bool WorkerEvent::take(std::string_view& bytes) {
    Reader reader(bytes);
    transferEvent(reader, *this);
    reader.rest(bytes);
    return reader.ok();
}

void beginBatch(std::string& bytes) {
    bytes.assign(batchHeaderSize, 0);
}

void endBatch(std::string& bytes) {
    const std::size_t size = bytes.size() - batchHeaderSize;
    for (std::size_t i = 0; i < batchHeaderSize; ++i) bytes[i] = static_cast<char>(size >> (8 * i));
}

std::optional<std::string_view> wholeBatchIn(std::string_view bytes) {
    if (bytes.size() < batchHeaderSize) return std::nullopt;
    std::size_t size = 0;
    for (std::size_t i = 0; i < batchHeaderSize; ++i)
        size |= std::size_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
    return bytes.size() - batchHeaderSize < size ? std::nullopt : std::optional(bytes.substr(batchHeaderSize, size));
}

std::string WorkerOpening::encoded() const {
    std::string bytes;
    Writer writer(bytes);
    transferOpening(writer, *this);
    return bytes;
}

WorkerOpening WorkerOpening::decoded(std::string_view bytes) {
    WorkerOpening opening;
    Reader reader(bytes);
    transferOpening(reader, opening);
    return opening;
}

} // namespace limner::net
