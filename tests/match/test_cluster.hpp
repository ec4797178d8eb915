#pragma once

#include "http/query.hpp"
#include "match/broker.hpp"
#include "match/rules.hpp"
#include "support/common.hpp"

#include <deque>

namespace limner::net::matching {

inline std::string seatIn(const MatchAnswer& answer) {
    return queryValue(answer.url.substr(answer.url.find('?') + 1), "seat");
}

/// One server's way to a shared directory, which a test can cut, or hold up before any call.
class Tap final : public Directory {
public:
    explicit Tap(Directory& shared) : shared_(shared) {}

    bool announce(const ServerInfo& server, double life, double now) override {
        return step().announce(server, life, now);
    }
    void leave(const std::string& server) override { step().leave(server); }
    std::vector<ServerInfo> members(double now) override { return step().members(now); }
    bool open(const Listing& draft, const std::string& indexKey, const std::string& version, double life,
              double now) override {
        return step().open(draft, indexKey, version, life, now);
    }
    std::vector<std::string> update(const std::string& owner, std::size_t load, std::span<const Change> changes,
                                    double now) override {
        return step().update(owner, load, changes, now);
    }
    void removeListing(const Listing& listing) override { step().removeListing(listing); }
    std::optional<Listing> find(const std::string& room, double now) override { return step().find(room, now); }
    Page under(const std::string& indexKey, std::size_t most, double now) override {
        Page page = step().under(indexKey, most, now);
        work += page.rooms.size();
        return page;
    }
    bool send(const std::string& server, const ServerMessage& message) override { return step().send(server, message); }
    std::vector<ServerMessage> receive(const std::string& server) override { return step().receive(server); }

    std::function<void()> beforeCall = [] {};
    bool isCut = false;
    std::size_t work = 0; ///< Calls, and listings read.

private:
    Directory& step() {
        beforeCall();
        ++work;
        if (isCut) throw DirectoryUnavailable("it is cut");
        return shared_;
    }

    Directory& shared_;
};

/// Matchmakers on one directory, run in turn on a simulated clock. Each hosts "arena", with 16 seats.
struct TestCluster {
    struct Server {
        Server(const std::string& id, Directory& shared, MatchmakerOptions options)
            : url(options.publicUrl = "ws://" + id), tap(shared),
              broker(id, withLoad(std::move(options)), &tap, *seating,
                     [this](const std::string& line) { log.push_back(line); }) {}

        MatchmakerOptions withLoad(MatchmakerOptions options) {
            options.load = [this] { return players; };
            return options;
        }

        std::string url;
        std::size_t players = 0;
        bool isStopped = false;
        std::vector<std::string> log;
        Tap tap;
        std::shared_ptr<Seating> seating = std::make_shared<Seating>();
        Broker broker;
    };

    explicit TestCluster(int count = 1) {
        for (int i = 0; i < count; ++i) add({.games = {{"arena", 16}}});
    }

    Server& add(MatchmakerOptions options) {
        const std::string id(1, static_cast<char>('a' + servers.size()));
        Server& server = servers.emplace_back(id, directory, std::move(options));
        server.broker.advance(now);
        return server;
    }

    void pass(double seconds) {
        for (const double end = now + seconds; now < end; now += 0.01)
            for (Server& server : servers)
                if (!server.isStopped) server.broker.advance(now);
    }

    /// The answer's status is 0 until it comes.
    MatchAnswer& post(int server, MatchRequest request, Requester requester = {}) {
        MatchAnswer& slot = answers.emplace_back(MatchAnswer{0});
        const auto keep = [&slot](MatchAnswer answer) {
            EXPECT_EQ(slot.status, 0) << "it was answered twice";
            slot = std::move(answer);
        };
        servers[server].broker.match(std::move(request), std::move(requester), keep, now);
        return slot;
    }
    MatchAnswer await(const MatchAnswer& slot) {
        for (int i = 0; i < 2000 && slot.status == 0; ++i) pass(0.005);
        return slot;
    }
    MatchAnswer ask(Match match, int server = 0, Requester requester = {}) {
        return await(post(server, {"arena", std::move(match)}, std::move(requester)));
    }
    MatchAnswer resume(const std::string& room, int server = 0) {
        return await(post(server, {"arena", {.roomSize = 4}, room}));
    }

    Server& ownerOf(const MatchAnswer& answer) { return servers.at(answer.url.at(5) - 'a'); }
    std::shared_ptr<Ticket> redeem(const MatchAnswer& answer) {
        return ownerOf(answer).seating->redeem(answer.room, seatIn(answer), now);
    }
    /// Asks, and keeps the seat in `tickets`.
    MatchAnswer join(Match match, int server = 0) {
        const MatchAnswer answer = ask(std::move(match), server);
        EXPECT_EQ(answer.status, 200) << answer.error;
        tickets.push_back(redeem(answer));
        EXPECT_TRUE(tickets.back());
        ++ownerOf(answer).players;
        return answer;
    }

    /// The players of each listed room.
    std::map<std::string, int> listed(int server = 0) {
        std::map<std::string, int> rooms;
        for (const RoomInfo& each : servers[server].broker.list("", now).rooms) rooms[each.room] = each.players;
        return rooms;
    }
    std::size_t rooms() const {
        std::size_t count = 0;
        for (const Server& server : servers) count += server.seating->rooms();
        return count;
    }

    double now = 100;
    MemoryDirectory directory;
    std::deque<Server> servers;
    std::deque<MatchAnswer> answers;
    std::vector<std::shared_ptr<Ticket>> tickets;
};

using testing::IsEmpty;
using testing::Pair;
using testing::StartsWith;
using testing::UnorderedElementsAre;

} // namespace limner::net::matching
