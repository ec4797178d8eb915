#include "packets.hpp"

#include "field_codec.hpp"
#include "strings.hpp"
#include "transfer.hpp"
#include "wire.hpp"

#include <algorithm>
#include <cmath>

namespace limner::net {
namespace {

/// Returns false for another version, and skips the rest of that packet.
template <class Stream, class Version>
bool transferVersion(Stream& s, Version& version) {
    s.varint(version);
    std::string_view unknown;
    if (version != protocolVersion) s.rest(unknown);
    return version == protocolVersion;
}

template <class Stream>
void transfer(Stream& s, Subject<Stream, Hello> hello) {
    if (!transferVersion(s, hello.version)) return;
    s.bytes(hello.game, limit::key);
    s.bytes(hello.name, limit::text);
    s.bytes(hello.credential, limit::credential);
    s.bytes(hello.token, tokenSize);
    s.varint(hello.attempt);
    s.varint(hello.received);
    bool hasFlags = hello.reloaded || hello.spectates;
    if constexpr (Stream::reads) hasFlags = s.left() > 0;
    if (hasFlags) transferPresence(s, hello.reloaded, hello.spectates);
}

template <class Stream>
void transfer(Stream& s, Subject<Stream, Welcome> welcome) {
    s.bytes(welcome.token, tokenSize);
    s.varint(welcome.tickRate, 1000);
    s.varint(welcome.trustsClients);
    s.varint(welcome.received);
    s.bytes(welcome.identity, limit::text);
    s.bytes(welcome.guestKey, limit::key);
    s.require(welcome.token.size() == tokenSize && welcome.tickRate > 0);
}

template <class Stream>
void transfer(Stream& s, Subject<Stream, MatchQuery> query) {
    if (!transferVersion(s, query.version)) return;
    auto& match = query.request.match;
    transferPresence(s, query.listsRooms, match.isPrivate, match.rating);
    s.bytes(query.credential, limit::credential);
    for (auto* text : {&query.request.game, &match.mode, &match.code, &match.room, &query.request.resume})
        s.bytes(*text, limit::text);
    s.integer(match.roomSize);
    if (match.rating) s.number(*match.rating);
}

template <class Stream>
void transfer(Stream& s, Subject<Stream, MatchAnswer> answer) {
    constexpr std::size_t maxServers = 16;
    s.integer(answer.status);
    for (auto* text : {&answer.error, &answer.room, &answer.url, &answer.code}) s.bytes(*text, limit::text);
    transferSize(s, answer.servers, maxServers);
    for (auto& server : answer.servers) s.bytes(server, limit::text);
}

template <class Stream>
void transfer(Stream& s, Subject<Stream, RoomsAnswer> answer) {
    s.integer(answer.status);
    s.bytes(answer.error, limit::text);
    transferSize(s, answer.rooms, limit::listedRooms);
    for (auto& room : answer.rooms) {
        for (auto* text : {&room.room, &room.game, &room.mode}) s.bytes(*text, limit::key);
        s.integer(room.players);
        s.integer(room.roomSize);
    }
}

template <class Stream>
void transfer(Stream& s, Subject<Stream, std::vector<Input>> inputs) {
    transferSize(s, inputs, limit::inputsInUpdate);
    Input expected;
    for (auto& input : inputs) {
        unsigned mask = 0;
        for (int i = 0; i < Input::Count; ++i) mask |= (input.numbers[i] != expected.numbers[i] ? 1U : 0U) << i;
        s.varint(mask, (1U << Input::Count) - 1);
        if constexpr (Stream::reads) input = expected;
        for (int i = 0; i < Input::Count; ++i)
            if ((mask >> i & 1) != 0) s.integer(input.numbers[i], expected.numbers[i]);
        expected = input;
        expected.numbers[Input::Moment] = wrappingAdd(input.numbers[Input::Moment], Input::momentsInTick);
    }
}

template <class Stream>
void transfer(Stream& s, Subject<Stream, Update> update) {
    transferPresence(s, update.steering, update.ping, update.received, update.messages, update.view, update.upload,
                     update.companions);
    if (update.steering) {
        transfer(s, update.steering->inputs);
        s.varint(update.steering->digest);
    }
    if (update.companions) {
        transferSize(s, *update.companions, limit::localPlayers - 1);
        for (auto& inputs : *update.companions) transfer(s, inputs);
    }
    if (update.ping) s.varint(*update.ping);
    if (update.received) s.varint(*update.received);
    if (update.messages) s.bytes(*update.messages, limit::clientPacket);
    if (update.view)
        for (auto& number : *update.view) s.integer(number);
    if (update.upload) {
        s.varint(update.upload->clock);
        s.rest(update.upload->entities);
    }
}

template <class Stream>
void transfer(Stream& s, Subject<Stream, Correction> correction, bool hasDetails) {
    s.varint(correction.entity);
    for (auto& number : correction.bodyState.numbers) s.number(number);
    for (auto& integer : correction.bodyState.integers) s.integer(integer);
    if (!hasDetails) return;
    s.varint(correction.bodyState.carrier);
    for (auto& fields : correction.bodyState.fields) transferFields(s, fields);
}

template <class Stream>
void transfer(Stream& s, Subject<Stream, Snapshot> snapshot) {
    auto& corrections = snapshot.corrections;
    bool hasOne = corrections.size() == 1 && !corrections[0].bodyState.hasDetails();
    bool hasList = !corrections.empty() && !hasOne;
    transferPresence(s, snapshot.fresh, snapshot.echo, snapshot.received, snapshot.messages, hasOne, snapshot.behind,
                     hasList);
    s.varint(snapshot.tick, std::uint64_t{1} << 44);
    s.varint(snapshot.confirmed);
    if (snapshot.echo) {
        s.varint(snapshot.echo->ping);
        s.varint(snapshot.echo->held);
    }
    if (snapshot.received) s.varint(*snapshot.received);
    if (snapshot.messages) s.bytes(*snapshot.messages, limit::serverPacket);
    if constexpr (Stream::reads) corrections.resize(hasOne ? 1 : 0);
    if (hasList) transferSize(s, corrections, limit::localPlayers);
    for (auto& correction : corrections) transfer(s, correction, hasList);
    s.rest(snapshot.entities);
}

template <class Stream>
void transfer(Stream& s, Subject<Stream, ReliableMessage> reliable) {
    constexpr unsigned withFields = 16;
    unsigned kind = reliable.kind | (reliable.fields.empty() ? 0 : withFields);
    s.varint(kind, withFields | ReliableMessage::Message);
    s.require(kind <= ReliableMessage::Query || kind == (withFields | ReliableMessage::Message));
    if constexpr (Stream::reads) {
        reliable.kind = static_cast<ReliableMessage::Kind>(kind % withFields);
        reliable.fields = {};
    }
    s.varint(reliable.player);
    s.bytes(reliable.name, limit::key);
    s.bytes(reliable.text, limit::text);
    transferSize(s, reliable.numbers, limit::numbers);
    for (auto& number : reliable.numbers) {
        s.number(number);
        s.require(std::isfinite(number));
    }
    if (kind >= withFields) transferFields(s, reliable.fields);
}

} // namespace

template <class Packet>
void encode(const Packet& packet, std::string& to) {
    Writer writer(to);
    transfer(writer, packet);
}

template <class Packet>
bool decode(std::string_view bytes, Packet& packet) {
    Reader reader(bytes);
    transfer(reader, packet);
    return reader.finished();
}

template void encode(const Hello&, std::string&);
template void encode(const Welcome&, std::string&);
template void encode(const Update&, std::string&);
template void encode(const Snapshot&, std::string&);
template void encode(const ReliableMessage&, std::string&);
template void encode(const MatchQuery&, std::string&);
template void encode(const MatchAnswer&, std::string&);
template void encode(const RoomsAnswer&, std::string&);
template bool decode(std::string_view, Hello&);
template bool decode(std::string_view, Welcome&);
template bool decode(std::string_view, Update&);
template bool decode(std::string_view, Snapshot&);
template bool decode(std::string_view, MatchQuery&);
template bool decode(std::string_view, MatchAnswer&);
template bool decode(std::string_view, RoomsAnswer&);

bool takeMessage(std::string_view& messages, ReliableMessage& reliable) {
    Reader reader(messages);
    transfer(reader, reliable);
    reader.rest(messages);
    return reader.ok();
}

ReliableMessage ReliableMessage::of(const net::Message& message, PlayerId player) {
    return {Message, player, message.type, message.text, message.numbers, message.fields};
}

int ReliableMessage::whole(std::size_t index) const {
    return index < numbers.size() ? roundToInt32(numbers[index]) : 0;
}

std::string ReliableMessage::fault() const {
    const auto fault = [this](const std::string& what) {
        return (kind == Value ? "the value " : "the message ") + inQuotes(name) + " was not sent: " + what;
    };
    const auto over = [&](const char* what, std::size_t limit, const char* unit) {
        return fault(what + (" over " + std::to_string(static_cast<std::int64_t>(limit))) + unit);
    };
    if (name.size() > limit::key) return over("its name is", limit::key, " bytes");
    if (text.size() > limit::text) return over("it is", limit::text, " bytes");
    if (numbers.size() > limit::numbers) return over("it has", limit::numbers, " numbers");
    if (!std::all_of(numbers.begin(), numbers.end(), [](double number) { return std::isfinite(number); }))
        return fault("one of its numbers is not finite");
    return {};
}

} // namespace limner::net
