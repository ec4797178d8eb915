#pragma once

#include "storage_request.hpp"

#include <map>
#include <tuple>
#include <vector>

namespace limner::net {

/// The data of a room that runs inside a game, for the few players at one machine. It lasts as long as this does.
class MemoryStore {
public:
    /// `date` is in seconds since 1970.
    StorageResult run(const StorageRequest& request, double date);

private:
    struct Value {
        std::string text;
        std::uint64_t version = 0;
        bool isPublic = false;
    };
    struct Table {
        bool lowestFirst = false;
        std::vector<RankedScore> scores{}; // in order
    };

    static void submit(Table& table, const StorageRequest& request);
    static Ranking rank(const Table& table, const StorageRequest& request);

    std::map<std::pair<std::string, std::string>, Value> values_;
    std::map<std::tuple<std::string, Period, std::int64_t>, Table> tables_;
};

} // namespace limner::net
