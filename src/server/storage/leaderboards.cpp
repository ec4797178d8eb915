// A rank is one more than the number of better scores, and SQL would count those one by one. So each table also keeps a
// radix tree of counts: for each byte of a score's sort key, how many keys start with the bytes down to it. A rank is
// then eight sums of at most 255 rows, however many scores there are.
#include "storage/tables.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace limner::net {
namespace {

constexpr int levels = 8;
constexpr std::int64_t leastKey = std::numeric_limits<std::int64_t>::min();

/// Turns a double's bits into an integer that sorts as the double does, and back.
constexpr std::int64_t ordered(std::int64_t bits) {
    return bits < 0 ? bits ^ ~leastKey : bits;
}

class Table {
public:
    struct Entry {
        std::int64_t key = leastKey;
        std::int64_t submission = 0;
        std::string identity{};
        std::string name{};
    };

    Table(Sql& sql, const Sql::Row& board) : sql_(sql), id_(wholeIn(board[0])), lowestFirst_(board[1] != "0") {}

    bool isLowestFirst() const { return lowestFirst_; }
    double scoreOf(std::int64_t key) const { return std::bit_cast<double>(ordered(lowestFirst_ ? key : ~key)); }

    std::optional<Entry> find(const std::string& identity) {
        const auto found = select("AND identity = $2", {id_, identity});
        return found.empty() ? std::nullopt : std::optional(found[0]);
    }
    std::vector<Entry> after(const Entry& entry, int count) {
        return select("AND (sort_key, submission) > ($2, $3) ORDER BY sort_key, submission LIMIT $4",
                      {id_, entry.key, entry.submission, count});
    }
    /// The nearest is first.
    std::vector<Entry> before(const Entry& entry, int count) {
        return select("AND (sort_key, submission) < ($2, $3) ORDER BY sort_key DESC, submission DESC LIMIT $4",
                      {id_, entry.key, entry.submission, count});
    }

    void put(const StorageRequest& request, double score, std::int64_t submission, const std::optional<Entry>& old) {
        const std::int64_t bits = ordered(std::bit_cast<std::int64_t>(score));
        const std::int64_t key = lowestFirst_ ? bits : ~bits;
        const bool isSame = old && old->key == key;
        sql_.run(
            "INSERT INTO limner_scores VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (board, identity) DO UPDATE SET "
            "name = excluded.name, score = excluded.score, sort_key = excluded.sort_key, submission = "
            "excluded.submission",
            {id_, request.identity, request.text, numberText(score), key, isSame ? old->submission : submission});
        if (isSame) return;
        count(key, 1);
        if (old) count(old->key, -1);
    }

    int rankOf(std::int64_t key) {
        static const std::string statement =
            "SELECT 1" + forLevels([](const std::string& level, const std::string& prefix) {
                const std::string first = level == "7" ? "-128" : "(" + prefix + " & -256)";
                return " + (SELECT COALESCE(SUM(scores), 0) FROM limner_score_counts WHERE board = $1 AND level = " +
                       level + " AND prefix >= " + first + " AND prefix < " + prefix + ")";
            });
        return static_cast<int>(wholeIn(sql_.run(statement, withPrefixes(key)).at(0).at(0)));
    }

    int total() {
        return static_cast<int>(wholeIn(
            sql_.run("SELECT SUM(scores) FROM limner_score_counts WHERE board = $1 AND level = 7", {id_}).at(0).at(0)));
    }

private:
    /// Joins what `part` gives for each level, and for the parameter that holds that level's prefix.
    template <class Part>
    static std::string forLevels(Part part) {
        std::string text;
        for (int level = 0; level < levels; ++level)
            text += part(std::to_string(level), '$' + std::to_string(level + 2));
        return text;
    }

    Sql::Values withPrefixes(std::int64_t key) const {
        Sql::Values values{id_};
        for (int level = 0; level < levels; ++level) values.emplace_back(key >> (8 * level));
        return values;
    }

    void count(std::int64_t key, std::int64_t change) {
        static const std::string adding = "INSERT INTO limner_score_counts VALUES " +
                                          forLevels([](const std::string& level, const std::string& prefix) {
                                              return ",($1, " + level + ", " + prefix + ", $10)";
                                          }).substr(1) +
                                          " ON CONFLICT (board, level, prefix) DO UPDATE SET scores = "
                                          "limner_score_counts.scores + $10 RETURNING level, prefix, scores";
        Sql::Values values = withPrefixes(key);
        values.emplace_back(change);
        for (const Sql::Row& row : sql_.run(adding, values))
            if (row[2] == "0")
                sql_.run("DELETE FROM limner_score_counts WHERE board = $1 AND level = $2 AND prefix = $3",
                         {id_, wholeIn(row[0]), wholeIn(row[1])});
    }

    std::vector<Entry> select(const char* condition, const Sql::Values& values) {
        std::vector<Entry> entries;
        for (Sql::Row& row :
             sql_.run(std::string("SELECT sort_key, submission, identity, name FROM limner_scores WHERE board = $1 ") +
                          condition,
                      values))
            entries.push_back({wholeIn(row[0]), wholeIn(row[1]), std::move(row[2]),
                               std::move(row[3])}); // NOLINT(performance-inefficient-vector-operation)
        return entries;
    }

    Sql& sql_;
    std::int64_t id_;
    bool lowestFirst_;
};

std::vector<Table::Entry> neighboursOf(Table& table, const Table::Entry& own, int count) {
    if (count == 0) return {};
    std::vector<Table::Entry> worse = table.after(own, count - 1);
    std::vector<Table::Entry> all =
        table.before(own, std::max((count - 1) / 2, count - 1 - static_cast<int>(worse.size())));
    std::reverse(all.begin(), all.end());
    all.push_back(own);
    all.insert(all.end(), worse.begin(), worse.end());
    all.resize(std::min<std::size_t>(all.size(), count));
    return all;
}

Ranking rankingOf(Table& table, const StorageRequest& request) {
    const auto ranked = [&](const Table::Entry& entry, int rank) {
        return RankedScore{rank, entry.name, table.scoreOf(entry.key), entry.identity == request.identity,
                           request.isPublic ? "" : entry.identity};
    };
    Ranking ranking{.total = table.total()};
    const std::optional<Table::Entry> own = request.identity.empty() ? std::nullopt : table.find(request.identity);
    if (own) ranking.own = ranked(*own, table.rankOf(own->key));
    const std::vector<Table::Entry> entries =
        own && request.around ? neighboursOf(table, *own, request.count) : table.after({}, request.count);

    // The list may start among equal scores. From the first that differs, ranks follow from places in the list.
    std::optional<int> firstPlace;
    int rank = 0;
    for (int i = 0; i < std::ssize(entries); ++i) {
        if (i == 0 || entries[i].key != entries[i - 1].key) {
            rank = firstPlace ? *firstPlace + i : table.rankOf(entries[i].key);
            if (i > 0) firstPlace = rank - i;
        }
        ranking.scores.push_back(ranked(entries[i], rank));
    }
    return ranking;
}

Sql::Values nameOfTable(const StorageRequest& request, double date) {
    return {request.game, request.key, static_cast<std::int64_t>(request.period), periodNumber(request, date)};
}

} // namespace

StorageResult submitScore(Sql& sql, const StorageRequest& request, double date) {
    Sql::Values values = nameOfTable(request, date);
    values.emplace_back(request.lowestFirst ? 1 : 0);
    const Sql::Row board = sql.run("INSERT INTO limner_boards (game, name, period, period_number, lowest_first, "
                                   "submissions) VALUES ($1, $2, $3, $4, $5, 1) "
                                   "ON CONFLICT (game, name, period, period_number) DO UPDATE SET submissions = "
                                   "limner_boards.submissions + 1 "
                                   "RETURNING id, lowest_first, submissions",
                                   values)
                               .at(0);
    Table table(sql, board);
    if (table.isLowestFirst() != request.lowestFirst) return {.error = otherOrder(request)};
    const std::optional<Table::Entry> old = table.find(request.identity);
    const double score = scoreAfter(request, old ? std::optional(table.scoreOf(old->key)) : std::nullopt);
    if (!std::isfinite(score)) return {.error = infiniteTotal};
    table.put(request, score, wholeIn(board[2]), old);
    return {.ranking = rankingOf(table, request)};
}

StorageResult readRanking(Sql& sql, const StorageRequest& request, double date) {
    const auto boards = sql.run("SELECT id, lowest_first FROM limner_boards WHERE game = $1 AND name = $2 AND period = "
                                "$3 AND period_number = $4",
                                nameOfTable(request, date));
    if (boards.empty()) return {};
    Table table(sql, boards[0]);
    return {.ranking = rankingOf(table, request)};
}

} // namespace limner::net
