#include "storage_request.hpp"

#include "plain_text.hpp"
#include "protocol.hpp"
#include "strings.hpp"
#include "transfer.hpp"
#include "wire.hpp"

#include <algorithm>
#include <cmath>

namespace limner::net {
namespace {

constexpr std::size_t longestText = 1 << 24;

template <class Stream>
void transferStorage(Stream& s, Subject<Stream, StorageRequest> request) {
    transferEnum(s, request.op, StorageRequest::Op::Record);
    for (auto* text : {&request.game, &request.key, &request.identity, &request.text}) s.bytes(*text, longestText);
    s.number(request.number);
    s.varint(request.version);
    transferPresence(s, request.isPublic, request.lowestFirst, request.around);
    transferEnum(s, request.period, Period::Weekly);
    transferEnum(s, request.keep, ScoreOptions::Keep::Total);
    s.integer(request.periodsAgo);
    s.integer(request.count);
}

template <class Stream>
void transferStorage(Stream& s, Subject<Stream, RankedScore> score) {
    s.integer(score.rank);
    s.bytes(score.name, longestText);
    s.number(score.score);
    s.varint(score.isOwn);
    s.bytes(score.identity, longestText);
}

template <class Stream>
void transferStorage(Stream& s, Subject<Stream, StorageResult> result) {
    transferPresence(s, result.isStale, result.ranking.own);
    s.bytes(result.error, longestText);
    s.bytes(result.text, longestText);
    s.varint(result.version);
    s.integer(result.ranking.total);
    transferSize(s, result.ranking.scores, limit::rankedScores);
    for (auto& score : result.ranking.scores) transferStorage(s, score);
    if (result.ranking.own) transferStorage(s, *result.ranking.own);
}

template <class Packet>
bool decodeWhole(std::string_view bytes, Packet& packet) {
    Reader reader(bytes);
    transferStorage(reader, packet);
    return reader.finished();
}

/// PostgreSQL takes no other.
bool isStorable(std::string_view text) {
    return isUtf8(text) && text.find('\0') == std::string_view::npos;
}

std::string sizeFault(const StorageRequest& request, std::string_view value) {
    if (request.isPublic && value.size() > limit::publicValue) return "a public value may have 8,000 bytes";
    return value.size() > limit::storedValue ? "a value may have 64 kB" : "";
}

} // namespace

void encodeStorage(const StorageRequest& request, std::string& to) {
    Writer writer(to);
    transferStorage(writer, request);
}

void encodeStorage(const StorageResult& result, std::string& to) {
    Writer writer(to);
    transferStorage(writer, result);
}

bool decodeStorage(std::string_view bytes, StorageRequest& request) {
    return decodeWhole(bytes, request);
}

bool decodeStorage(std::string_view bytes, StorageResult& result) {
    return decodeWhole(bytes, result);
}

double StoredValue::number() const {
    return parseNumber(text).value_or(0);
}

StorageRequest StorageRequest::forRanking(std::string_view board, const RankingOptions& options) {
    return {.op = Op::Rank,
            .key = std::string(board),
            .identity = options.identity,
            .period = options.period,
            .periodsAgo = options.periodsAgo,
            .count = options.count,
            .around = options.around};
}

std::string StorageRequest::fault() const {
    constexpr std::size_t longestIdentity = 512;
    if (op == Op::Record) return {};
    if (key.empty() || key.size() > limit::storageKey) return "a name has 1 to 128 bytes";
    if (identity.size() > longestIdentity) return "an identity may have 512 bytes";
    if (!isStorable(game) || !isStorable(key) || !isStorable(identity) || !isStorable(text))
        return "text must be UTF-8, with no zero byte";
    if (!std::isfinite(number)) return "the number is not finite";
    if (op == Op::Submit && identity.empty()) return "that player has no identity, as a bot has none";
    if (count < 0 || count > limit::rankedScores) return "the count is from 0 to 50";
    if (periodsAgo < 0) return "periodsAgo is below 0";
    return sizeFault(*this, text);
}

std::string StorageRequest::failure() const {
    const char* what = op == Op::Record ? "the recording " : op >= Op::Submit ? "the leaderboard " : "";
    return (isRead() ? "cannot read " : "cannot write ") + (what + inQuotes(plainText(key, limit::storageKey)));
}

StorageResult resultOfWrite(const StorageRequest& request, std::string text, std::uint64_t version) {
    if (request.op == StorageRequest::Op::Swap && request.version != version)
        return {.text = std::move(text), .version = version, .isStale = true};
    if (request.op != StorageRequest::Op::Add) return {.text = request.text, .version = version + 1};

    const std::optional<double> number = text.empty() ? 0.0 : parseNumber(text);
    if (!number) return {.error = "it is not a number", .version = version};
    if (!std::isfinite(*number + request.number)) return {.error = "the sum is not finite", .version = version};
    return {.text = numberText(*number + request.number), .version = version + 1};
}

double scoreAfter(const StorageRequest& request, std::optional<double> before) {
    const double score = request.number + 0.0; // which is never a negative zero
    if (!before || request.keep == ScoreOptions::Keep::Latest) return score;
    if (request.keep == ScoreOptions::Keep::Best)
        return request.lowestFirst ? std::min(*before, score) : std::max(*before, score);
    return *before + score;
}

std::int64_t periodNumber(const StorageRequest& request, double date) {
    constexpr int sinceMonday = 3; // 1 January 1970 was a Thursday
    const auto day = static_cast<std::int64_t>(date / 86400);
    if (request.period == Period::AllTime) return 0;
    return (request.period == Period::Daily ? day : (day + sinceMonday) / 7) - request.periodsAgo;
}

std::string otherOrder(const StorageRequest& request) {
    return request.lowestFirst ? "its scores were submitted without lowestFirst"
                               : "its scores were submitted with lowestFirst";
}

} // namespace limner::net
