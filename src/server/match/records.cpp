#include "match/records.hpp"

#include "escapes.hpp"
#include "http/query.hpp"
#include "match/rules.hpp"
#include "match/secrets.hpp"
#include "native/url.hpp"
#include "protocol.hpp"

#include <algorithm>

namespace limner::net::matching {
namespace {

constexpr double maxCount = 1e9;
constexpr double maxExact = 9e15;

struct RecordWriter {
    std::string record;

    void text(std::string_view name, std::string_view value, std::size_t /*longest*/ = 0) {
        if (value.empty()) return;
        record.append(record.empty() ? "" : "&").append(name).append("=").append(percentEncoded(value));
    }
    template <class T>
    void whole(std::string_view name, T value, double /*least*/, double /*most*/) {
        text(name, std::to_string(static_cast<std::int64_t>(value)));
    }
    void usuallyZero(std::string_view name, int value, double most) {
        if (value != 0) whole(name, value, 0, most);
    }
    void rating(std::optional<double> value) { text("rating", value ? numberText(*value) : ""); }
    void time(std::string_view name, double value, double ahead) { text(name, numberText(value + ahead)); }
};

struct RecordReader {
    std::string_view record;
    bool sound = true;

    double number(std::string_view name, double least, double most) {
        const std::optional<double> value = parseNumber(queryValue(record, name));
        if (value && *value >= least && *value <= most) return *value;
        sound = false;
        return 0;
    }
    void text(std::string_view name, std::string& value, std::size_t longest = limit::key) {
        value = queryValue(record, name);
        sound &= value.size() <= longest;
    }
    template <class T>
    void whole(std::string_view name, T& value, double least, double most) {
        value = static_cast<T>(static_cast<std::int64_t>(number(name, least, most)));
    }
    template <class T>
    void usuallyZero(std::string_view name, T& value, double most) {
        if (!queryValue(record, name).empty()) whole(name, value, 0, most);
    }
    void rating(std::optional<double>& value) {
        if (!queryValue(record, "rating").empty()) value = number("rating", -maxRating, maxRating);
    }
    void time(std::string_view name, double& value, double ahead) { value = number(name, -maxExact, maxExact) - ahead; }
};

constexpr std::size_t longestUrl = 512;

bool isServerUrl(std::string_view url) {
    return (url.starts_with("ws://") || url.starts_with("wss://")) &&
           std::all_of(url.begin(), url.end(), [](char c) { return c > ' ' && c < 0x7f; });
}

void transferListing(auto& fields, auto& listing, double ahead) {
    fields.text("room", listing.room);
    fields.text("owner", listing.owner);
    fields.text("url", listing.url, longestUrl);
    fields.text("game", listing.pool.game);
    fields.text("mode", listing.pool.mode);
    fields.whole("size", listing.pool.size, 1, maxCount);
    fields.text("code", listing.code);
    fields.whole("players", listing.players, 0, listing.pool.size);
    fields.rating(listing.rating);
    fields.time("changed", listing.changed, ahead);
    fields.whole("locked", listing.locked, 0, 1);
    fields.usuallyZero("yielding", listing.yielding, listing.players);
    fields.usuallyZero("surplus", listing.surplus, 1);
}

void transferMessage(auto& fields, auto& message, double ahead) {
    fields.whole("kind", message.kind, 0, static_cast<int>(ServerMessage::Kind::Hoarding));
    fields.text("from", message.from);
    fields.whole("serial", message.serial, 0, maxExact);
    fields.text("room", message.room);
    fields.text("seat", message.seat);
    if (message.kind != ServerMessage::Kind::Ask) return;
    fields.text("code", message.code);
    fields.text("identity", message.identity, limit::text);
    fields.text("address", message.address, longestUrl);
    fields.rating(message.rating);
    fields.whole("keepsToBand", message.keepsToBand, 0, 1);
    fields.time("expires", message.expires, ahead);
}

void transferServerInfo(auto& fields, auto& member, auto& games) {
    fields.text("id", member.id);
    fields.text("url", member.url, longestUrl);
    fields.whole("draining", member.draining, 0, 1);
    fields.text("games", games, 64 << 10);
}

} // namespace

std::string recordOf(const Listing& listing, double ahead) {
    RecordWriter writer;
    transferListing(writer, listing, ahead);
    return writer.record;
}

std::string recordOf(const ServerMessage& message, double ahead) {
    RecordWriter writer;
    transferMessage(writer, message, ahead);
    return writer.record;
}

std::string recordOf(const ServerInfo& member) {
    std::string games;
    for (const auto& [game, seats] : member.games) games += percentEncoded(game) + ' ' + std::to_string(seats) + ' ';
    RecordWriter writer;
    transferServerInfo(writer, member, games);
    return writer.record;
}

std::optional<Listing> parseListing(std::string_view record, double ahead) {
    RecordReader reader{record};
    Listing listing;
    transferListing(reader, listing, ahead);
    if (!reader.sound || !isRoomId(listing.room) || !isName(listing.owner) || !isServerUrl(listing.url))
        return std::nullopt;
    return listing;
}

std::optional<ServerMessage> parseMessage(std::string_view record, double ahead) {
    RecordReader reader{record};
    ServerMessage message;
    transferMessage(reader, message, ahead);
    if (!reader.sound || !isName(message.from) || !isRoomId(message.room)) return std::nullopt;
    if (message.kind == ServerMessage::Kind::Seat && !isName(message.seat)) return std::nullopt;
    return message;
}

std::optional<ServerInfo> parseServerInfo(std::string_view record, std::string_view load) {
    RecordReader reader{record};
    ServerInfo member;
    std::string games;
    transferServerInfo(reader, member, games);
    const double players = parseNumber(load).value_or(-1);
    if (!reader.sound || !isName(member.id) || !isServerUrl(member.url) || players < 0 || players > maxCount)
        return std::nullopt;
    member.load = static_cast<std::size_t>(players);
    for (std::string_view rest = games; !rest.empty();) {
        const std::optional<std::string> game = percentDecoded(takeUntil(rest, " "));
        const double seats = parseNumber(takeUntil(rest, " ")).value_or(-1);
        if (!game || seats < 0) return std::nullopt;
        member.games[*game] = static_cast<int>(std::min(seats, maxCount));
    }
    return member;
}

} // namespace limner::net::matching
