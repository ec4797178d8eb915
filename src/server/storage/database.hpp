#pragma once

#include "log.hpp"
#include "storage/job_queue.hpp"
#include "storage/sql.hpp"

#include <limner/net/server.hpp>

#include <filesystem>

namespace limner::net {

/// Where a server keeps what lasts.
struct StoragePlaces {
    std::string postgres;       ///< A URL. Without one, the data is in the file.
    std::filesystem::path file; ///< Empty if the user has no data folder.
    bool isNamed = false;       ///< The operator chose the database.
    std::filesystem::path recordings;

    /// Throws an Error if any of it would be among the served files.
    static StoragePlaces of(const ServerOptions& options);
};

/// A server's lasting data and recordings. Rooms' requests, public reads and recordings each have a thread, so that
/// none waits for another, and no room's thread waits at all.
class Database {
public:
    /// Throws an Error for a database that can never work. One that is only out of reach is logged, and tried again.
    Database(StoragePlaces places, Log& log);

    /// Any thread may call it, and `done` is called on any. A write is confirmed only once it is committed.
    void submit(StorageRequest request, std::function<void(StorageResult)> done);

private:
    using Connection = std::unique_ptr<Sql>;

    Connection connect() const;
    void begin(Connection& sql, bool writes) const;
    void run(Connection& sql, std::vector<StorageJob>& batch) const;
    void commitWrites(Connection& sql, std::vector<StorageJob>& batch) const;
    void record(std::vector<StorageJob>& batch) const;

    const StoragePlaces places_;
    Log& log_;
    Connection roomsConnection_;
    Connection publicConnection_;
    JobQueue rooms_{[this](std::vector<StorageJob>& batch) { run(roomsConnection_, batch); }};
    JobQueue public_{[this](std::vector<StorageJob>& batch) { run(publicConnection_, batch); }};
    JobQueue recordings_{[this](std::vector<StorageJob>& batch) { record(batch); }};
};

} // namespace limner::net
