#pragma once

#include "desk.hpp"
#include "guide/guide.hpp"
#include "host/lobby.hpp"
#include "lagged.hpp"
#include "limits.hpp"
#include "tally.hpp"

#include <list>

namespace limner::net {

/// A lobby that keeps a Census up to date.
class CountedLobby final : public Service {
public:
    CountedLobby(LobbyOptions options, Census& census) : lobby(std::move(options)), census_(census) {}

    void opened(Line& line, const Pass& pass, double now) override { lobby.opened(line, pass, now); }
    void received(Line& line, std::string_view message, double now) override { lobby.received(line, message, now); }
    void closed(Line& line, Farewell code, double now) override { lobby.closed(line, code, now); }
    void advance(double now) override;
    bool busy() const override { return lobby.busy(); }

    Lobby lobby;

private:
    Census& census_;
    double nextCount_ = 0;
};

/// The services of one thread.
class Shard {
public:
    Shard(LobbyOptions options, Census& census, Matchmaker& matchmaker, const SignIn& signIn);

    /// One of them, as it is from the far end of a link with a round trip of `lag` milliseconds.
    Service& delayed(Service& service, const Terms& terms, int lag);

    CountedLobby play;
    Guide guide;
    Desk desk;

private:
    std::list<Lagged> lagged_;
};

} // namespace limner::net
