#include "match/directory.hpp"

#include "escapes.hpp"

namespace limner::net::matching {

std::string vacancyHeading(const Pool& pool) {
    return "vacant/" + percentEncoded(pool.game) + '/' + percentEncoded(pool.mode) + '/' + std::to_string(pool.size);
}

std::string codeHeading(std::string_view code) {
    return "code/" + percentEncoded(code);
}

std::string ownerHeading(std::string_view owner) {
    return "owner/" + std::string(owner);
}

std::string publicHeading(std::string_view game) {
    return "public/" + percentEncoded(game);
}

std::vector<Filing> filingsOf(const Listing& listing) {
    std::vector<Filing> filings{{ownerHeading(listing.owner)}};
    if (!listing.code.empty()) filings.push_back({codeHeading(listing.code)});
    if (!listing.code.empty() || listing.locked) return filings;

    const int free = listing.pool.size - listing.firmPlayers();
    if (free > 0) filings.push_back({vacancyHeading(listing.pool), free});
    if (listing.players > 0)
        for (const std::string& game : {std::string(), listing.pool.game})
            filings.push_back({publicHeading(game), (listing.surplus ? 2 : 0) + (free > 0 ? 0 : 1)});
    return filings;
}

} // namespace limner::net::matching
