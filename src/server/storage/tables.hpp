#pragma once

#include "storage/sql.hpp"
#include "storage_request.hpp"
#include "strings.hpp"

// The tables of lasting data. docs/storage.md describes them. Each function but the first runs inside a transaction.
namespace limner::net {

/// The database was made by a newer Limner.
struct NewerSchema : Error {
    using Error::Error;
};

/// Makes the tables, or brings them up to this version's.
void migrate(Sql& sql);

StorageResult readValue(Sql& sql, const StorageRequest& request);
/// A Set, an Add or a Swap. It locks the value's row.
StorageResult writeValue(Sql& sql, const StorageRequest& request);

/// It locks the table's row in limner_boards. `date` is in seconds since 1970.
StorageResult submitScore(Sql& sql, const StorageRequest& request, double date);
StorageResult readRanking(Sql& sql, const StorageRequest& request, double date);

} // namespace limner::net
