#include "storage/tables.hpp"

#include <algorithm>

namespace limner::net {
namespace {

/// Each version's statements, which take a database on from the version before.
std::vector<std::vector<std::string>> migrations(const Sql::Dialect& dialect) {
    const std::string keyed = dialect.keyedTable;
    return {{
        std::string("CREATE TABLE limner_values (game TEXT, identity TEXT, name TEXT, value TEXT NOT NULL, "
                    "version BIGINT NOT NULL, is_public BIGINT NOT NULL, PRIMARY KEY (game, identity, name))"),
        "CREATE TABLE limner_boards (id " + std::string(dialect.autoId) +
            ", game TEXT NOT NULL, name TEXT NOT NULL, period BIGINT NOT NULL, period_number BIGINT NOT NULL, "
            "lowest_first BIGINT NOT NULL, submissions BIGINT NOT NULL, UNIQUE (game, name, period, period_number))",
        "CREATE TABLE limner_scores (board BIGINT, identity TEXT, name TEXT NOT NULL, score DOUBLE PRECISION NOT NULL, "
        "sort_key BIGINT NOT NULL, submission BIGINT NOT NULL, PRIMARY KEY (board, identity))" +
            keyed,
        "CREATE INDEX limner_scores_in_order ON limner_scores (board, sort_key, submission)",
        "CREATE TABLE limner_score_counts (board BIGINT, level BIGINT, prefix BIGINT, scores BIGINT NOT NULL, "
        "PRIMARY KEY (board, level, prefix))" +
            keyed,
    }};
}

} // namespace

void migrate(Sql& sql) {
    const auto versions = migrations(sql.dialect());
    sql.run(sql.dialect().beginWriting);
    sql.run(sql.dialect().lockSchema);
    sql.run("CREATE TABLE IF NOT EXISTS limner_schema (version BIGINT NOT NULL)");
    const std::int64_t found = wholeIn(sql.run("SELECT MAX(version) FROM limner_schema").at(0).at(0));
    if (found > std::ssize(versions))
        throw NewerSchema("its schema is of version " + std::to_string(found) +
                          ", from a newer Limner; this one knows version " + std::to_string(versions.size()));
    for (std::int64_t version = std::max<std::int64_t>(found, 0); version < std::ssize(versions); ++version) {
        for (const std::string& statement : versions[version]) sql.run(statement);
        sql.run("INSERT INTO limner_schema VALUES ($1)", {version + 1});
    }
    sql.run("COMMIT");
}

} // namespace limner::net
