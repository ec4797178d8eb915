#include "storage/sql.hpp"
#include "strings.hpp"
#include "tcp_socket.hpp"

#include <libpq-fe.h>

#include <array>
#include <chrono>

namespace limner::net {
namespace {

using Readiness = os::TcpSocket::Readiness;

constexpr std::chrono::seconds longestStatement{4};

class Postgres final : public Sql {
public:
    // What the URL says overrides the settings before it, and not those after it.
    explicit Postgres(const std::string& url) {
        const std::array<const char*, 5> names{"connect_timeout", "application_name", "dbname", "client_encoding",
                                               nullptr};
        const std::array<const char*, 5> settings{"2", "limner-server", url.c_str(), "UTF8", nullptr};
        connection_.reset(PQconnectdbParams(names.data(), settings.data(), 1));
        check(PQstatus(connection_.get()) == CONNECTION_OK && PQsetnonblocking(connection_.get(), 1) == 0);
        PQsetNoticeProcessor(connection_.get(), [](void* /*data*/, const char* /*notice*/) {}, nullptr);
        // A server that vanishes in a transaction must not keep the others from its rows.
        Postgres::run("SET idle_in_transaction_session_timeout = '10s'", {});
    }

    std::vector<Row> run(const std::string& statement, const Values& values) override {
        constexpr Oid bigint = 20;
        std::vector<std::string> texts(values.size());
        std::vector<const char*> pointers(values.size());
        std::vector<Oid> types(values.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            const auto* whole = std::get_if<std::int64_t>(&values[i]);
            texts[i] = whole ? std::to_string(*whole) : std::string(std::get<std::string_view>(values[i]));
            pointers[i] = texts[i].c_str();
            types[i] = whole ? bigint : 0;
        }
        deadline_ = std::chrono::steady_clock::now() + longestStatement;
        check(PQsendQueryParams(connection_.get(), statement.c_str(), static_cast<int>(values.size()), types.data(),
                                pointers.data(), nullptr, nullptr, 0) == 1);
        while (PQflush(connection_.get()) == 1) await(Readiness::Writable);

        std::vector<Row> rows;
        while (const Result result = nextResult()) {
            const ExecStatusType status = PQresultStatus(result.get());
            check(status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK);
            for (int row = 0; row < PQntuples(result.get()); ++row) {
                Row& columns = rows.emplace_back(PQnfields(result.get()));
                for (int column = 0; column < std::ssize(columns); ++column)
                    columns[column] = PQgetvalue(result.get(), row, column);
            }
        }
        return rows;
    }

    Dialect dialect() const override {
        return {"BEGIN ISOLATION LEVEL READ COMMITTED", "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
                "SELECT pg_advisory_xact_lock(119182614619506)", "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY", ""};
    }

private:
    using Result = std::unique_ptr<PGresult, void (*)(PGresult*)>;

    void check(bool succeeded) const {
        std::string_view message = succeeded ? "" : PQerrorMessage(connection_.get());
        if (!succeeded) throw Error(std::string(takeUntil(message, "\n")));
    }

    // The blocking calls would wait for ever on a server that has frozen.
    void await(Readiness readiness) const {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline_ - std::chrono::steady_clock::now());
        if (left.count() <= 0) throw Error("PostgreSQL has not answered in 4 seconds");
        os::TcpSocket::wait(PQsocket(connection_.get()), readiness, left);
        check(PQconsumeInput(connection_.get()) == 1);
    }

    Result nextResult() const {
        while (PQisBusy(connection_.get()) == 1) await(Readiness::Readable);
        return {PQgetResult(connection_.get()), PQclear};
    }

    std::unique_ptr<PGconn, void (*)(PGconn*)> connection_{nullptr, PQfinish};
    std::chrono::steady_clock::time_point deadline_;
};

} // namespace

void checkPostgresUrl(const std::string& url) {
    PQconninfoOption* options = PQconninfoParse(url.c_str(), nullptr);
    if (!options)
        throw Error("the address of the database is malformed; expected postgresql://user:password@host:port/name");
    PQconninfoFree(options);
}

std::unique_ptr<Sql> openPostgres(const std::string& url) {
    return std::make_unique<Postgres>(url);
}

} // namespace limner::net
