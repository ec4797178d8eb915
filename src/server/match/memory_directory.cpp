#include "match/memory_directory.hpp"

#include <algorithm>
#include <utility>

namespace limner::net::matching {

void MemoryDirectory::file(const std::string& room, const Listing* listing) {
    const auto old = rooms_.extract(room);
    const std::vector<IndexEntry> before = old ? indexEntriesOf(old.mapped()) : std::vector<IndexEntry>();
    drafts_.erase(room);
    for (const auto& [indexKey, rank] : before) index_[indexKey].rooms.erase({rank, room});
    if (listing) {
        rooms_[room] = *listing;
        for (const IndexEntry& indexEntry : indexEntriesOf(*listing)) {
            Index& index = index_[indexEntry.indexKey];
            index.rooms.emplace(indexEntry.rank, room);
            if (std::none_of(before.begin(), before.end(),
                             [&](const IndexEntry& f) { return f.indexKey == indexEntry.indexKey; }))
                index.version = std::to_string(++versions_);
        }
    }
    for (const IndexEntry& indexEntry : before)
        if (index_[indexEntry.indexKey].rooms.empty()) index_.erase(indexEntry.indexKey);
}

void MemoryDirectory::expire(double now) {
    if (now <= time_) return;
    time_ = now;
    std::vector<std::string> dead;
    for (const auto& [id, server] : servers_)
        if (server.expires <= now) dead.push_back(id);
    for (const std::string& id : dead) remove(id);
    dead.clear();
    for (const auto& [room, expires] : drafts_)
        if (expires <= now) dead.push_back(room);
    for (const std::string& room : dead) file(room, nullptr);
}

bool MemoryDirectory::announce(const ServerInfo& server, double life, double now) {
    expire(now);
    inboxes_.try_emplace(server.id);
    Presence& presence = servers_[server.id];
    presence.member = server;
    presence.expires = time_ + life;
    return std::exchange(presence.intact, true);
}

void MemoryDirectory::leave(const std::string& server) {
    remove(server);
    inboxes_.erase(server);
}

void MemoryDirectory::remove(const std::string& server) {
    if (const auto index = index_.find(ownerKey(server)); index != index_.end()) {
        const auto rooms = index->second.rooms;
        for (const auto& [rank, room] : rooms) file(room, nullptr);
    }
    servers_.erase(server);
}

std::vector<ServerInfo> MemoryDirectory::members(double now) {
    expire(now);
    std::vector<ServerInfo> all;
    all.reserve(servers_.size());
    for (const auto& [id, server] : servers_) all.push_back(server.member);
    return all;
}

bool MemoryDirectory::open(const Listing& draft, const std::string& indexKey, const std::string& version, double life,
                           double now) {
    if (under(indexKey, 0, now).version != version || !servers_.contains(draft.owner)) return false;
    file(draft.room, &draft);
    drafts_[draft.room] = time_ + life;
    ++servers_[draft.owner].member.load;
    return true;
}

std::vector<std::string> MemoryDirectory::update(const std::string& owner, std::size_t load,
                                                 std::span<const Change> changes, double now) {
    expire(now);
    const bool present = servers_.contains(owner);
    if (present) servers_[owner].member.load = load;
    std::vector<std::string> unlisted;
    for (const auto& [listing, revives] : changes) {
        if (listing.players == 0)
            file(listing.room, nullptr);
        else if (present && (revives || rooms_.contains(listing.room)))
            file(listing.room, &listing);
        else
            unlisted.push_back(listing.room);
    }
    return unlisted;
}

void MemoryDirectory::removeListing(const Listing& listing) {
    file(listing.room, nullptr);
    if (const auto owner = servers_.find(listing.owner); owner != servers_.end()) owner->second.intact = false;
}

std::optional<Listing> MemoryDirectory::find(const std::string& room, double now) {
    expire(now);
    const auto found = rooms_.find(room);
    return found == rooms_.end() ? std::nullopt : std::optional(found->second);
}

Directory::Page MemoryDirectory::under(const std::string& indexKey, std::size_t most, double now) {
    expire(now);
    const auto found = index_.find(indexKey);
    if (found == index_.end()) return {};
    const Index& index = found->second;
    Page page{.hasMore = index.rooms.size() > most, .version = index.version};
    for (auto each = index.rooms.begin(); each != index.rooms.end() && page.rooms.size() < most; ++each)
        page.rooms.push_back(rooms_.at(each->second));
    return page;
}

bool MemoryDirectory::send(const std::string& server, const ServerMessage& message) {
    const auto found = inboxes_.find(server);
    if (found != inboxes_.end()) found->second.push_back(message);
    return found != inboxes_.end();
}

std::vector<ServerMessage> MemoryDirectory::receive(const std::string& server) {
    return std::exchange(inboxes_[server], {});
}

} // namespace limner::net::matching
