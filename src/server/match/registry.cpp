#include "match/registry.hpp"

#include "match/rules.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace limner::net::matching {

Registry::Registry(ServerInfo self, Directory* shared, Seating& seating, std::function<std::size_t()> load,
                   std::function<void(const std::string&)> log)
    : self_(std::move(self)), shared_(shared), seating_(seating), load_(std::move(load)), log_(std::move(log)) {}

void Registry::lose(const DirectoryUnavailable& away) {
    if (!std::exchange(away_, true))
        log_("the directory is away, so this server matches into its own rooms alone: " + std::string(away.what()));
}

template <class Work>
auto Registry::use(Work work) {
    try {
        if (shared_ && !away_) return work(*shared_);
    } catch (const DirectoryUnavailable& away) {
        lose(away);
    }
    return work(own_);
}

/// The server's own count lags behind the seats that have just been redeemed.
std::size_t Registry::currentLoad() const {
    return std::max(load_(), seating_.tickets()) + seating_.heldSeats();
}

void Registry::announce(double now) {
    self_.load = currentLoad();
    self_.draining = seating_.isDraining();
    own_.announce(self_, std::numeric_limits<double>::infinity(), now);
    try {
        if (shared_ && (!shared_->announce(self_, serverLife, now) || away_)) {
            // The directory may lack open rooms, and list some that closed while it was unavailable.
            for (const Listing& listing : shared_->under(ownerKey(self_.id), maxHeld, now).rooms)
                if (listing.players > 0) seating_.touch(listing.room);
            seating_.touchAll();
            if (announced_) completeAt_ = now + rebuildTime;
            if (std::exchange(away_, false)) log_("the directory is back");
        }
    } catch (const DirectoryUnavailable& away) {
        lose(away);
    }
    announced_ = true;
    members(now);
    nextHeartbeat_ = now + (away_ ? heartbeatTime / 4 : heartbeatTime);
}

std::vector<std::string> Registry::publish(double now) {
    if (now >= nextHeartbeat_ || self_.draining != seating_.isDraining()) announce(now);
    std::vector<Directory::Change> changes = seating_.takeChanges(now);
    if (changes.empty()) return {};
    for (Directory::Change& change : changes) {
        change.listing.owner = self_.id;
        change.listing.url = self_.url;
    }

    const std::size_t load = currentLoad();
    std::vector<std::string> unlisted;
    try {
        constexpr std::size_t batch = 200; // so that a rebuild does not hold the directory up for the others
        for (std::size_t at = 0; shared_ && !away_ && at < changes.size(); at += batch) {
            const auto part = std::span(changes).subspan(at, std::min(batch, changes.size() - at));
            for (std::string& room : shared_->update(self_.id, load, part, now)) unlisted.push_back(std::move(room));
        }
    } catch (const DirectoryUnavailable& away) {
        lose(away);
    }
    for (Directory::Change& change : changes) change.revives = true;
    own_.update(self_.id, load, changes, now);
    if (!unlisted.empty()) nextHeartbeat_ = 0; // the server itself may have been lost
    return unlisted;
}

bool Registry::isComplete(double now) {
    if (!shared_) return true;
    if (!away_) announce(now); // it may have been emptied since the last heartbeat
    return !away_ && now >= completeAt_;
}

void Registry::leave() {
    use([&](Directory& directory) { directory.leave(self_.id); });
}

const std::vector<ServerInfo>& Registry::members(double now) {
    members_ = use([&](Directory& directory) { return directory.members(now); });
    if (std::none_of(members_.begin(), members_.end(), [&](const ServerInfo& each) { return each.id == self_.id; })) {
        nextHeartbeat_ = 0;
        members_.push_back(self_);
    }
    return members_;
}

bool Registry::open(const Listing& draft, const std::string& indexKey, const std::string& version, double now) {
    return use([&](Directory& directory) { return directory.open(draft, indexKey, version, draftLife, now); });
}

void Registry::removeListing(const Listing& listing) {
    use([&](Directory& directory) { directory.removeListing(listing); });
}

std::optional<Listing> Registry::find(const std::string& room, double now) {
    if (auto own = own_.find(room, now)) return own;
    return use([&](Directory& directory) { return directory.find(room, now); });
}

std::optional<Listing> Registry::findByCode(const std::string& code, double now) {
    std::vector<Listing> rooms = own_.under(codeKey(code), 1, now).rooms;
    if (rooms.empty()) rooms = under(codeKey(code), 1, now).rooms;
    return rooms.empty() || rooms[0].code != code ? std::nullopt : std::optional(rooms[0]);
}

Directory::Page Registry::under(const std::string& indexKey, std::size_t most, double now) {
    return use([&](Directory& directory) { return directory.under(indexKey, most, now); });
}

bool Registry::send(const std::string& server, ServerMessage message) {
    message.from = self_.id;
    if (server != self_.id) return use([&](Directory& directory) { return directory.send(server, message); });
    localMessages_.push_back(std::move(message));
    return true;
}

std::vector<ServerMessage> Registry::receive() {
    std::vector<ServerMessage> messages = use([&](Directory& directory) { return directory.receive(self_.id); });
    for (ServerMessage& message : std::exchange(localMessages_, {})) messages.push_back(std::move(message));
    return messages;
}

} // namespace limner::net::matching
