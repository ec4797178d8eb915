// Client::playAlone(): a lobby inside the game. Only a game that calls it links the rooms' code.
#include "client/network.hpp"
#include "client/session.hpp"
#include "host/lobby.hpp"
#include "host/memory_store.hpp"

#include <limner/report.hpp>

#include <chrono>
#include <deque>

namespace limner::net {
namespace {

/// Both ends of a connection to that lobby.
class LocalSocket final : public Socket {
public:
    LocalSocket(Lobby& lobby, const double& now) : lobby_(lobby), now_(now) { lobby.opened(end_, {}, now); }
    // NOLINTNEXTLINE(bugprone-exception-escape): closing runs none of the game's code
    ~LocalSocket() override { hangUp(CloseCode::Leaving); }

    void send(std::string_view message) override {
        if (!end_.ending) lobby_.received(end_, message, now_);
    }
    std::optional<std::string> receive() override {
        if (end_.unread.empty()) return std::nullopt;
        std::string message = std::move(end_.unread.front());
        end_.unread.pop_front();
        return message;
    }
    std::optional<CloseReason> ending() override { return end_.unread.empty() ? end_.ending : std::nullopt; }
    void close(CloseCode code) override { hangUp(code); }

private:
    struct RoomEnd final : ClientConnection {
        void send(std::string_view message) override { unread.emplace_back(message); }
        std::size_t backlog() const override { return 0; }
        void close(CloseCode code, std::string_view reason) override { ending = {code, std::string(reason)}; }

        std::deque<std::string> unread;
        std::optional<CloseReason> ending;
    };

    void hangUp(CloseCode code) {
        if (end_.ending) return;
        end_.ending = {code, ""};
        lobby_.closed(end_, code, now_);
    }

    Lobby& lobby_;
    const double& now_;
    RoomEnd end_;
};

/// Its clock is the game's own ticks, so the room pauses with the game.
class LocalNetwork final : public Network {
public:
    LocalNetwork(std::string_view game, RoomMaker make) { lobby_.host(game, std::move(make)); }

    std::unique_ptr<Socket> dial(const std::string& /*url*/) override {
        return std::make_unique<LocalSocket>(lobby_, now_);
    }
    double now() override { return now_; }
    std::string home() override { return "ws://alone"; }

    void passTime(double seconds) override {
        now_ += seconds;
        const double date = std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
        for (const auto& [id, request] : std::exchange(requests_, {}))
            lobby_.answer(id, store_.run(request, date), now_);
        lobby_.advance(now_);
    }

private:
    double now_ = 1;
    MemoryStore store_;
    std::vector<std::pair<std::uint64_t, StorageRequest>> requests_;
    Lobby lobby_{{.log = [](const std::string& line) { report(line); },
                  .identify = [](std::string_view /*credential*/) { return Identity{.id = "alone"}; },
                  .store = [this](std::uint64_t id,
                                  StorageRequest request) { requests_.emplace_back(id, std::move(request)); }}};
};

} // namespace

void Client::playAlone(std::function<std::shared_ptr<Room>()> make) {
    switchTo(std::make_unique<LocalNetwork>(internals().options().game, std::move(make)));
}

} // namespace limner::net
