#pragma once

#include "auth/sign_in.hpp"
#include "host/service.hpp"
#include "match/matchmaker.hpp"

#include <map>
#include <mutex>
#include <utility>

namespace limner::net {

/// The service at /match: the matchmaker over a WebSocket, so that Limner's own clients need no HTTP and no JSON.
/// A line asks one question, and is closed after its answer.
class Desk final : public Service {
public:
    Desk(Matchmaker& matchmaker, const SignIn& signIn) : matchmaker_(matchmaker), signIn_(signIn) {}

    void opened(Line& line, const Pass& pass, double now) override;
    void received(Line& line, std::string_view message, double now) override;
    void closed(Line& line, Farewell code, double now) override;
    void advance(double now) override;
    bool busy() const override { return !visits_.empty(); }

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
    struct Visit {
        Asker asker;
        double since = 0;
        std::shared_ptr<Reply> reply; // none until it has asked
    };

    void dismiss(Line& line, Farewell code, std::string_view reason);

    Matchmaker& matchmaker_;
    const SignIn& signIn_;
    std::map<Line*, Visit> visits_;
};

} // namespace limner::net
