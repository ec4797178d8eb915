#include "storage/tables.hpp"

namespace limner::net {

StorageResult readValue(Sql& sql, const StorageRequest& request) {
    const auto rows = sql.run(
        "SELECT value, version FROM limner_values WHERE game = $1 AND identity = $2 AND name = $3 AND is_public >= $4",
        {request.game, request.identity, request.key, request.isPublic ? 1 : 0});
    return rows.empty() ? StorageResult()
                        : StorageResult{"", rows[0][0], static_cast<std::uint64_t>(wholeIn(rows[0][1]))};
}

// A removed value keeps its row, so that its version never comes round again.
StorageResult writeValue(Sql& sql, const StorageRequest& request) {
    Sql::Row row = sql.run("INSERT INTO limner_values VALUES ($1, $2, $3, '', 0, 0) ON CONFLICT (game, identity, name) "
                           "DO UPDATE SET version = limner_values.version RETURNING value, version",
                           {request.game, request.identity, request.key})
                       .at(0);
    const auto version = static_cast<std::uint64_t>(wholeIn(row[1]));
    StorageResult result = resultOfWrite(request, std::move(row[0]), version);
    if (result.version != version)
        sql.run("UPDATE limner_values SET value = $4, version = $5, is_public = $6 WHERE game = $1 AND identity = $2 "
                "AND name = $3",
                {request.game, request.identity, request.key, result.text, static_cast<std::int64_t>(result.version),
                 request.isPublic ? 1 : 0});
    return result;
}

} // namespace limner::net
