#include "storage/database.hpp"

#include "environment.hpp"
#include "file.hpp"
#include "storage/tables.hpp"

#include <algorithm>
#include <chrono>
#include <tuple>

namespace limner::net {
namespace {

namespace fs = std::filesystem;
using StorageOp = StorageRequest::Op;

/// Makes the folder, so that only this user can read it, unless it is there.
void ensureFolder(const fs::path& folder) {
    if (folder.empty()) throw Error(os::noUserDataFolder);
    if (fs::create_directories(folder)) fs::permissions(folder, fs::perms::owner_all);
}

} // namespace

Database::Database(StoragePlaces places, Log& log) : places_(std::move(places)), log_(log) {
    std::error_code ignored;
    if (!places_.isNamed && !fs::exists(places_.file, ignored)) return; // a server that stores nothing makes no file
    try {
        roomsConnection_ = connect();
    } catch (const std::runtime_error& error) {
        const std::string name = places_.postgres.empty() ? inQuotes(places_.file.native()) : "in PostgreSQL";
        if (places_.postgres.empty() || dynamic_cast<const NewerSchema*>(&error))
            throw Error("cannot open the database " + name + ": " + error.what());
        log_.write(Log::Level::Error, "database_failed", {{"message", error.what()}});
    }
}

void Database::submit(StorageRequest request, std::function<void(StorageResult)> done) {
    if (std::string fault = request.fault(); !fault.empty()) return done({.error = std::move(fault)});
    JobQueue& queue = request.op == StorageOp::Record        ? recordings_
                      : request.isRead() && request.isPublic ? public_
                                                             : rooms_;
    const double date = std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
    queue.push({std::move(request), std::move(done), date});
}

Database::Connection Database::connect() const {
    if (places_.postgres.empty()) ensureFolder(places_.file.parent_path());
    Connection sql = places_.postgres.empty() ? openSqlite(places_.file.native()) : openPostgres(places_.postgres);
    migrate(*sql);
    return sql;
}

// A connection that has lain idle may have been closed, which shows only now.
void Database::begin(Connection& sql, bool writes) const {
    const auto start = [&] { sql->run(writes ? sql->dialect().beginWriting : sql->dialect().beginReading); };
    try {
        if (sql) return start();
    } catch (const Error&) {
        sql.reset();
    }
    sql = connect();
    start();
}

// One transaction takes them all, so a batch costs one wait for the disk. Every server locks rows in the same order,
// and so none can deadlock.
void Database::commitWrites(Connection& sql, std::vector<StorageJob>& batch) const {
    std::vector<StorageJob*> jobs;
    for (StorageJob& job : batch)
        if (job.request.op != StorageOp::Rank) jobs.push_back(&job);
    const auto rowOf = [](const StorageJob* job) {
        const StorageRequest& r = job->request;
        const bool isScore = r.op == StorageOp::Submit;
        return std::tuple(isScore, std::string_view(r.game), std::string_view(r.key),
                          isScore ? "" : std::string_view(r.identity), r.period, periodNumber(r, job->date));
    };
    // One row's jobs stay in the order of the batch, which is that of their addresses.
    std::sort(jobs.begin(), jobs.end(),
              [&](const auto* a, const auto* b) { return std::pair(rowOf(a), a) < std::pair(rowOf(b), b); });

    begin(sql, true);
    for (StorageJob* job : jobs) {
        const StorageRequest& request = job->request;
        job->result = request.op == StorageOp::Get      ? readValue(*sql, request)
                      : request.op == StorageOp::Submit ? submitScore(*sql, request, job->date)
                                                        : writeValue(*sql, request);
    }
    sql->run("COMMIT");
}

void Database::run(Connection& sql, std::vector<StorageJob>& batch) const {
    const bool writes =
        std::any_of(batch.begin(), batch.end(), [](const StorageJob& job) { return !job.request.isRead(); });
    if (std::error_code ignored; !writes && !sql && places_.postgres.empty() && !fs::exists(places_.file, ignored))
        return;
    const auto isRead = [writes](const StorageJob& job) { return !writes || job.request.op == StorageOp::Rank; };
    bool hasCommitted = false;
    try {
        if (writes) commitWrites(sql, batch);
        hasCommitted = writes;
        if (std::none_of(batch.begin(), batch.end(), isRead)) return;
        begin(sql, false);
        for (StorageJob& job : batch)
            if (isRead(job))
                job.result = job.request.op == StorageOp::Get ? readValue(*sql, job.request)
                                                              : readRanking(*sql, job.request, job.date);
        sql->run("COMMIT");
    } catch (const std::runtime_error& error) {
        sql.reset();
        // The cause may name hosts and users, so only the operator is told it.
        log_.write(Log::Level::Error, "database_failed", {{"message", error.what()}});
        constexpr const char* failure = "the database is not available. The server's log says why";
        if (!hasCommitted) throw Error(failure);
        for (StorageJob& job : batch)
            if (isRead(job)) job.result = {.error = failure};
    }
}

void Database::record(std::vector<StorageJob>& batch) const {
    for (const StorageJob& job : batch) {
        try {
            ensureFolder(places_.recordings);
            const fs::path path = places_.recordings / fs::path(job.request.key).filename();
            const os::File file(path, os::File::Mode::Write);
            const std::uint64_t size = file.stamp().size;
            if (const std::error_code error = file.writeAt(size, job.request.text))
                throw fs::filesystem_error("cannot write", path, error);
            if (size == 0) log_.write(Log::Level::Info, "recording", {{"file", path.native()}});
        } catch (const std::runtime_error& error) {
            log_.write(Log::Level::Error, "recording_failed", {{"message", error.what()}});
        }
    }
}

} // namespace limner::net
