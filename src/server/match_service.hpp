#pragma once

#include "auth/sign_in.hpp"
#include "host/service.hpp"
#include "match/matchmaker.hpp"

#include <map>
#include <mutex>
#include <utility>

namespace limner::net {

/// The service at /match: the matchmaker over a WebSocket, so that Limner's own clients need no HTTP and no JSON. Each
/// connection makes one request, and is closed after the answer.
class MatchService final : public Service {
public:
    MatchService(Matchmaker& matchmaker, const SignIn& signIn) : matchmaker_(matchmaker), signIn_(signIn) {}

    void opened(ClientConnection& connection, const Handshake& handshake, double now) override;
    void received(ClientConnection& connection, std::string_view message, double now) override;
    void closed(ClientConnection& connection, CloseCode code, double now) override;
    void advance(double now) override;
    bool busy() const override { return !clients_.empty(); }

private:
    /// Filled in on the matchmaker's thread.
    struct Reply {
        std::mutex mutex;
        std::string packet;

        std::string take() {
            const std::scoped_lock lock(mutex);
            return std::exchange(packet, {});
        }
    };
    struct ClientState {
        Requester requester;
        double since = 0;
        std::shared_ptr<Reply> reply; // none until it has asked
    };

    void closeConnection(ClientConnection& connection, CloseCode code, std::string_view reason);

    Matchmaker& matchmaker_;
    const SignIn& signIn_;
    std::map<ClientConnection*, ClientState> clients_;
};

} // namespace limner::net
