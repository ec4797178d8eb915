// Times a player's rank and neighbours in a small and a large leaderboard. Takes a folder for the two SQLite files, and
// a number of rounds. Prints each round's microseconds a read, as JSON.
#include "measure.hpp"
#include "storage/tables.hpp"

#include <limner/random.hpp>

#include <cstdio>

using namespace limner;
using namespace limner::net;

namespace {

struct Board {
    Board(const std::string& folder, int count) : sql(openSqlite(folder + '/' + std::to_string(count))), size(count) {
        migrate(*sql);
        sql->run(sql->dialect().beginWriting);
        for (int player = 0; player < size; ++player) {
            const double score = std::floor(random.range(0, 1000) * random.range(0, 1000));
            submitScore(*sql,
                        {.game = "g", .key = "b", .identity = std::to_string(player), .text = "Name", .number = score},
                        0);
        }
        sql->run("COMMIT");
    }

    double timeReads() {
        constexpr int reads = 2000;
        return microseconds([this] {
                   for (int i = 0; i < reads; ++i) {
                       StorageRequest request = StorageRequest::forRanking(
                           "b", {.identity = std::to_string(random.integer(0, size - 1)), .around = true});
                       request.game = "g";
                       sql->run(sql->dialect().beginReading);
                       if (!readRanking(*sql, request, 0).ranking.own) throw Error("a player has no rank");
                       sql->run("COMMIT");
                   }
               }) /
               reads;
    }

    std::unique_ptr<Sql> sql;
    int size;
    Random random{1};
};

} // namespace

int main(int argc, char** argv) try {
    if (argc != 3) throw Error("expected a folder and a number of rounds");
    Board small(argv[1], 10'000);
    Board large(argv[1], 1'000'000);
    for (int round = 0; round < std::stoi(argv[2]); ++round) {
        const double few = small.timeReads();
        std::printf("%c[%f,%f]", round == 0 ? '[' : ',', few, large.timeReads());
    }
    std::puts("]");
} catch (const std::exception& error) {
    std::fprintf(stderr, "ranks: %s\n", error.what());
    return 1;
}
