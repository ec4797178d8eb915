#pragma once

#include <limner/net/client.hpp>

#include <utility>

namespace limner::net {

/// How a client's parts call the game.
struct Handlers {
    Client* client; ///< Null once the Client is destroyed.

    /// Calls a copy, since a handler may replace itself or end the client.
    template <class Handler, class... Arguments>
    void call(Handler Client::* handler, Arguments&&... arguments) const {
        if (client && client->*handler) Handler{client->*handler}(std::forward<Arguments>(arguments)...);
    }
};

} // namespace limner::net
