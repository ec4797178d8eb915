#pragma once

#include "match/match_api.hpp"
#include "storage/database.hpp"

#include <map>
#include <mutex>

namespace limner::net {

/// The public part of the lasting data, over HTTP.
class StorageApi {
public:
    explicit StorageApi(Database& database) : database_(database) {}

    /// GET /storage/value.
    void getValue(const ApiCall& call, ApiAnswer answer);
    /// GET /storage/leaderboard.
    void getRanking(const ApiCall& call, ApiAnswer answer);

private:
    /// How many reads each address has waiting. An answer may outlast this object.
    struct Waiting {
        std::mutex mutex;
        std::map<std::string, int> counts;

        /// Returns the new count.
        int add(const std::string& address, int change);
    };

    void read(StorageRequest request, const ApiCall& call, ApiAnswer answer);

    Database& database_;
    std::shared_ptr<Waiting> waiting_ = std::make_shared<Waiting>();
};

} // namespace limner::net
