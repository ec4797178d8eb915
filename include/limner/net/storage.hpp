#pragma once

#include <limner/net/player.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace limner::net {

class StorageClient;

struct StorageOptions {
    std::string identity{}; ///< Whose value it is, as in Player::identity. Without one, it is the whole game's.
    bool isPublic = false;  ///< Lets anybody read what this write leaves.
};

/// The answer to a read or a write of a value.
/// C++ only: in JavaScript a promise gives the value, or rejects.
struct StoredValue {
    std::string error{}; ///< Why it failed, or else empty.
    std::string text{};  ///< Empty if there is no such value.

    /// The text as a number, or else 0.
    double number() const;
};

/// A leaderboard has a separate table for each. Days and weeks are UTC's, and a week starts on Monday.
enum class Period : std::uint8_t { AllTime, Daily, Weekly };

struct ScoreOptions {
    /// What becomes of a player's earlier score.
    enum class Keep : std::uint8_t { Best, Latest, Total };

    Period period = Period::AllTime;
    Keep keep = Keep::Best;
    bool lowestFirst = false; ///< For times. It must be the same for every score of a table.
};

struct RankingOptions {
    Period period = Period::AllTime;
    int periodsAgo = 0;     ///< 1 is yesterday's table, or last week's.
    int count = 10;         ///< How many scores to list, up to 50.
    std::string identity{}; ///< The player whose score is Ranking::own. For a client that is always its own.
    bool around = false;    ///< Lists that player's neighbours, and not the best, if it has a score.
};

struct RankedScore {
    int rank = 0; ///< From 1. Equal scores share a rank, and the earlier is listed first.
    std::string name{};
    double score = 0;
    bool isOwn = false;
    std::string identity{}; ///< Only a room is told it.
};

/// A part of a leaderboard.
struct Ranking {
    std::string error{}; ///< Why it failed, or else empty.
    int total = 0;       ///< How many players have a score in that table.
    std::vector<RankedScore> scores{};
    std::optional<RankedScore> own{};
};

/// A game's lasting data: values and leaderboards, in the server's database. No call waits. Each calls `done` later,
/// between two ticks, and a write that is confirmed there is on disk. A failure with no `done` is logged. A room that
/// has lost its last player stays until all its calls are answered.
///
///     storage.add("coins", 5, {.identity = player.identity});
/// In JavaScript, `room.storage`: each call gives a promise, and a value may be anything that JSON can hold.
class Storage {
public:
    using OnValue = std::function<void(const StoredValue&)>;
    using Change = std::function<std::optional<std::string>(const std::string&)>;
    using OnRanking = std::function<void(const Ranking&)>;

    /// For the engine's own use.
    explicit Storage(StorageClient& client) : client_(client) {}

    /// A key has up to 128 bytes.
    void get(std::string_view key, const StorageOptions& options, OnValue done);
    /// A value has up to 64 kB, and a public one up to 8,000 bytes. An empty one is removed.
    void set(std::string_view key, std::string_view text, const StorageOptions& options = {}, OnValue done = {});
    /// Adds to a number, which starts at 0, in one atomic step.
    void add(std::string_view key, double amount, const StorageOptions& options = {}, OnValue done = {});
    /// Replaces a value by what `change` makes of it, in one atomic step. If another room writes it meanwhile, `change`
    /// is called again with the new value. If it gives nothing, the value stays as it is.
    void update(std::string_view key, Change change, const StorageOptions& options = {}, OnValue done = {});

    /// Puts a score on a leaderboard, which is public, under the player's identity and name. The answer has `own`.
    void submit(std::string_view board, const Player& player, double score, const ScoreOptions& options = {},
                OnRanking done = {});
    void ranking(std::string_view board, const RankingOptions& options, OnRanking done);

private:
    StorageClient& client_;
};

} // namespace limner::net
