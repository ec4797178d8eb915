#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace limner::net {

/// One blocking connection to a database. Both kinds take the same statements, with $1, $2 and so on for the values,
/// which never become part of a statement's text. Each call throws an Error, after which the connection is of no use.
class Sql {
public:
    using Value = std::variant<std::int64_t, std::string_view>;
    using Values = std::vector<Value>;
    using Row = std::vector<std::string>;

    /// The few statements that differ.
    struct Dialect {
        const char* beginWriting;
        const char* beginReading; ///< Its statements all see the same data.
        const char* lockSchema;   ///< Keeps two servers from making the tables at once.
        const char* autoId;       ///< The type of a primary key that counts by itself.
        const char* keyedTable;   ///< What ends a table that is always read by its primary key.
    };

    virtual ~Sql() = default;

    virtual std::vector<Row> run(const std::string& statement, const Values& values = {}) = 0;
    virtual Dialect dialect() const = 0;
};

/// A column's whole number, or 0.
std::int64_t wholeIn(const std::string& column);

std::unique_ptr<Sql> openSqlite(const std::string& file);
std::unique_ptr<Sql> openPostgres(const std::string& url);
/// Throws an Error, which quotes none of it, if PostgreSQL's library cannot read the URL.
void checkPostgresUrl(const std::string& url);

} // namespace limner::net
