#include "storage/sql.hpp"
#include "strings.hpp"

#include <sqlite3.h>

#include <charconv>
#include <map>

namespace limner::net {
namespace {

class Sqlite final : public Sql {
public:
    explicit Sqlite(const std::string& file) {
        sqlite3* opened = nullptr;
        const int status = sqlite3_open_v2(file.c_str(), &opened,
                                           SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
        database_.reset(opened);
        check(status);
        sqlite3_busy_timeout(opened, 3000);
        // With these two, readers wait for no writer, and a commit is on the disk before it returns.
        check(sqlite3_exec(opened, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL", nullptr, nullptr, nullptr));
    }

    std::vector<Row> run(const std::string& text, const Values& values) override {
        sqlite3_stmt* statement = prepared(text);
        const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> resetting(statement, sqlite3_reset);
        // SQLite numbers its parameters in the order that they first appear, and takes "$2" for a name.
        for (int index = 1; index <= sqlite3_bind_parameter_count(statement); ++index) {
            const Value& value = values.at(wholeIn(sqlite3_bind_parameter_name(statement, index) + 1) - 1);
            if (const auto* words = std::get_if<std::string_view>(&value))
                check(sqlite3_bind_text(statement, index, words->empty() ? "" : words->data(),
                                        static_cast<int>(words->size()), nullptr));
            else
                check(sqlite3_bind_int64(statement, index, std::get<std::int64_t>(value)));
        }
        std::vector<Row> rows;
        for (int status = sqlite3_step(statement); status != SQLITE_DONE; status = sqlite3_step(statement)) {
            if (status != SQLITE_ROW) check(status);
            Row& row = rows.emplace_back(sqlite3_column_count(statement));
            for (int column = 0; column < std::ssize(row); ++column)
                if (const unsigned char* bytes = sqlite3_column_text(statement, column))
                    row[column].assign(bytes, bytes + sqlite3_column_bytes(statement, column));
        }
        return rows;
    }

    Dialect dialect() const override {
        return {"BEGIN IMMEDIATE", "BEGIN", "SELECT 1", "INTEGER PRIMARY KEY", " WITHOUT ROWID"};
    }

private:
    using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

    void check(int status) const {
        if (status != SQLITE_OK) throw Error(database_ ? sqlite3_errmsg(database_.get()) : sqlite3_errstr(status));
    }

    sqlite3_stmt* prepared(const std::string& text) {
        if (const auto found = statements_.find(text); found != statements_.end()) return found->second.get();
        sqlite3_stmt* statement = nullptr;
        check(sqlite3_prepare_v2(database_.get(), text.c_str(), -1, &statement, nullptr));
        statements_.emplace(text, Statement(statement, sqlite3_finalize));
        return statement;
    }

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_{nullptr, sqlite3_close};
    std::map<std::string, Statement> statements_;
};

} // namespace

std::int64_t wholeIn(const std::string& column) {
    std::int64_t whole = 0;
    std::from_chars(column.data(), column.data() + column.size(), whole);
    return whole;
}

std::unique_ptr<Sql> openSqlite(const std::string& file) {
    return std::make_unique<Sqlite>(file);
}

} // namespace limner::net
