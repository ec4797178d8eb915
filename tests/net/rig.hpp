#pragma once

#include "client/network.hpp"
#include "delay_line.hpp"
#include "host/lobby.hpp"
#include "host/memory_store.hpp"

#include <limner/net.hpp>

#include <functional>
#include <memory>

#include <variant>
#include <vector>

namespace limner::net {

/// Each way, in seconds.
struct Conditions {
    double delay = 0;
    double jitter = 0;
};

/// A connection in memory, with the faults of a real one.
class Pipe final : public ClientConnection {
public:
    using Item = std::variant<std::string, Socket::CloseReason>;

    Pipe(const double& now, Conditions conditions, Random& seeds)
        : up(conditions.delay, conditions.jitter, seeds.bits()),
          down(conditions.delay, conditions.jitter, seeds.bits()), now_(now) {}

    void send(std::string_view message) override {
        unread += message.size();
        down.push(std::string(message), now_);
    }
    std::size_t backlog() const override { return unread; }
    void close(CloseCode code, std::string_view reason) override {
        served = false;
        down.push(Socket::CloseReason{code, std::string(reason)}, now_);
    }
    /// Loses all that is on its way, and tells both ends.
    void cut();

    DelayLine<Item> up;
    DelayLine<Item> down;
    std::size_t unread = 0;
    Service* service = nullptr;
    bool served = true; ///< The lobby has it open.
    bool upStalled = false;
    bool downStalled = false;

private:
    const double& now_;
};

/// A browser tab whose storage the tests can read and copy.
struct RigTab final : Tab {
    std::string read() override { return stored; }
    void write(std::string_view bytes) override { stored = bytes; }
    double date() override { return *now; }

    std::string stored;
    const double* now = nullptr;
};

/// A machine with a client on it. Its game ticks 60 times a second, out of step with the others.
struct Machine {
    Machine() = default;
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;

    Pipe& pipe() const { return *pipes.back(); }

    std::unique_ptr<World> world;
    Conditions conditions;
    std::vector<std::shared_ptr<Pipe>> pipes;
    std::string home = "ws://rig";
    std::string url;
    std::vector<double> dialledAt;
    Network* network = nullptr;
    RigTab tab;
    bool offline = false; ///< Dialling fails.
    bool hidden = false;  ///< It has no ticks, but is woken as a page is.
    double pace = 1;      ///< Of its clock.
    double tickAt = 0;

    std::unique_ptr<Client> client;
    Controls controls;
    std::function<void()> tick; ///< In place of an update with `controls`.
    std::vector<std::string> events;
};

/// A lobby and its clients on one clock, which passes only in run().
class Rig {
public:
    explicit Rig(std::uint64_t seed = 1) : random(seed) { restart(); }
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;
    ~Rig() { lobby.reset(); } // which makes its last requests

    /// Hosts a game, and keeps `latest` pointing at its latest room.
    template <class T, class... Arguments>
    void host(std::string_view game, T*& latest, Arguments... arguments) {
        lobby->host(game, [&latest, arguments...] {
            auto room = std::make_unique<T>(arguments...);
            latest = room.get();
            return room;
        });
    }
    /// Its client's handlers write to its `events`.
    Machine& add(ClientOptions options, Conditions conditions = {}, int tickRate = 60);
    /// The same as a page in a tab whose storage has these bytes.
    Machine& load(const std::string& stored, ClientOptions options);
    /// Ends the machine's page as a browser does, and gives what its tab then has in storage.
    static std::string unload(Machine& machine);
    std::unique_ptr<Network> networkFor(Machine& machine);
    /// A connection with no client on it.
    std::shared_ptr<Pipe> dial(Conditions conditions = {}, const std::string& url = "");
    void run(double seconds);
    /// False if it was not so within that time.
    bool runUntil(const std::function<bool()>& done, double seconds = 10);
    /// As if the server had been killed, and started again with no game.
    void restart();

    double now = 1000;
    double advanceRate = 60; ///< Of the lobby.
    Random random;
    std::vector<std::string> log;
    std::unique_ptr<Lobby> lobby;
    /// By default a credential is its own identity, and a guest is given one.
    std::function<Identity(std::string_view)> identify = [guests = 0](std::string_view credential) mutable {
        const std::string key = credential.empty() ? "guest" + std::to_string(++guests) : "";
        return Identity{.id = key + std::string(credential), .guestKey = key};
    };
    MemoryStore store;
    double date = 1'800'000'000; ///< A Friday, at 08:00 UTC.
    bool storeIsAway = false;
    std::map<std::string, std::string> recordings;
    /// The service at an address, or null to refuse it. By default it is the lobby.
    std::function<Service*(const std::string& url, Handshake& handshake)> route;

private:
    Machine& start(std::unique_ptr<Machine> made, ClientOptions options, int tickRate);
    void carry();

    double advanceAt_ = now;
    DelayLine<std::pair<std::uint64_t, StorageRequest>> requests_{0.01, 0.005, 1};
    std::vector<std::shared_ptr<Pipe>> pipes_;
    std::vector<std::unique_ptr<Machine>> machines_;
};

} // namespace limner::net
