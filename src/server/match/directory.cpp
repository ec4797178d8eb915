#include "match/directory.hpp"

#include "escapes.hpp"

namespace limner::net::matching {

std::string vacancyKey(const Pool& pool) {
    return "vacant/" + percentEncoded(pool.game) + '/' + percentEncoded(pool.mode) + '/' + std::to_string(pool.size);
}

std::string codeKey(std::string_view code) {
    return "code/" + percentEncoded(code);
}

std::string ownerKey(std::string_view owner) {
    return "owner/" + std::string(owner);
}

std::string publicRoomsKey(std::string_view game) {
    return "public/" + percentEncoded(game);
}

std::vector<IndexEntry> indexEntriesOf(const Listing& listing) {
    std::vector<IndexEntry> indexEntries{{ownerKey(listing.owner)}};
    if (!listing.code.empty()) indexEntries.push_back({codeKey(listing.code)});
    if (!listing.code.empty() || listing.locked) return indexEntries;

    const int free = listing.pool.size - listing.firmPlayers();
    if (free > 0) indexEntries.push_back({vacancyKey(listing.pool), free});
    if (listing.players > 0)
        for (const std::string& game : {std::string(), listing.pool.game})
            indexEntries.push_back({publicRoomsKey(game), (listing.surplus ? 2 : 0) + (free > 0 ? 0 : 1)});
    return indexEntries;
}

} // namespace limner::net::matching
