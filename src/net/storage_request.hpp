#pragma once

#include <limner/net/storage.hpp>

#include <cstdint>
#include <string>
#include <string_view>

// What a room, a client or a URL asks of the lasting data. These also cross the pipe to a worker, and go in recordings.
namespace limner::net {

namespace limit {
inline constexpr std::size_t storageKey = 128;
inline constexpr std::size_t storedValue = 64 << 10;
inline constexpr std::size_t publicValue = 8000; ///< It must fit in a message.
inline constexpr int rankedScores = 50;          ///< So must these.
} // namespace limit

struct StorageRequest {
    enum class Op : std::uint8_t {
        Get,
        Set,
        Add,
        Swap, ///< A Set that is made only if the value is still of that `version`.
        Submit,
        Rank,
        Record, ///< Appends `text` to the recording named `key`.
    };

    Op op = Op::Get;
    std::string game{};
    std::string key{}; ///< Or a leaderboard's name.
    std::string identity{};
    std::string text{}; ///< A value, or a score's name.
    double number = 0;
    std::uint64_t version = 0;
    /// A write leaves a public value. A read is for the public, so it finds no private value and no identity.
    bool isPublic = false;
    Period period = Period::AllTime;
    ScoreOptions::Keep keep = ScoreOptions::Keep::Best;
    bool lowestFirst = false;
    int periodsAgo = 0;
    int count = 0;
    bool around = false;

    static StorageRequest forRanking(std::string_view board, const RankingOptions& options);
    bool isRead() const { return op == Op::Get || op == Op::Rank; }
    /// Why it cannot be made, or else empty.
    std::string fault() const;
    /// Such as "cannot write \"coins\"".
    std::string failure() const;
};

struct StorageResult {
    std::string error{};
    std::string text{};
    std::uint64_t version = 0; ///< Grows with each write of the value. It is 0 for one that was never written.
    bool isStale = false;      ///< A Swap was not made, and this is the value that it found.
    Ranking ranking{};
};

void encodeStorage(const StorageRequest& request, std::string& to);
void encodeStorage(const StorageResult& result, std::string& to);
bool decodeStorage(std::string_view bytes, StorageRequest& request);
bool decodeStorage(std::string_view bytes, StorageResult& result);

// The rules that every store of lasting data follows.

/// The result of a Set, Add or Swap, given the value that is there. It has a new version if the value is to be written.
StorageResult resultOfWrite(const StorageRequest& request, std::string text, std::uint64_t version);
/// The score that a Submit leaves. If that is not finite, the Submit fails with `infiniteTotal`.
double scoreAfter(const StorageRequest& request, std::optional<double> before);
inline constexpr const char* infiniteTotal = "the total is not finite";
/// The number of the day or week that a request is for, or 0. `date` is in seconds since 1970.
std::int64_t periodNumber(const StorageRequest& request, double date);
/// Why a score cannot go in a table that is sorted the other way.
std::string otherOrder(const StorageRequest& request);

} // namespace limner::net
