#pragma once

#include "counters.hpp"
#include "host/handshake.hpp"
#include "http/site.hpp"

#include <functional>
#include <optional>

// Where the rest of the server meets HTTP, with no socket in sight.
namespace limner::net {

/// A request. Its views last only for the call that it is given to.
struct ApiCall {
    std::string_view query{};
    std::string_view body{};
    std::string_view authorization{};
    std::string address{}; ///< These two are as in a Handshake.
    std::string origin{};
};

/// A path that is answered by code, on any of the threads.
struct Endpoint {
    /// To be called once, on any thread, while the Transport lasts.
    using Reply = std::function<void(HttpResponse)>;

    std::function<void(const ApiCall&, Reply)> respond;
    bool isPost = false;      ///< Or else it takes GET and HEAD.
    bool crossOrigin = false; ///< Whether a page from anywhere may call it.
};

struct Denial {
    Refusal cause;
    int status;
    std::string reason; ///< It is logged too, so it holds nothing that the client sent.
    std::string headers{};
};

/// Completes a WebSocket's Handshake before its handshake is answered, or turns it away. Any of the threads calls it.
using UpgradeCheck = std::function<std::optional<Denial>(const ApiCall&, Handshake&)>;

} // namespace limner::net
