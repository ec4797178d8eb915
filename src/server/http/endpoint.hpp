#pragma once

#include "counters.hpp"
#include "host/handshake.hpp"
#include "http/site.hpp"

#include <functional>
#include <optional>

// The types through which the rest of the server handles HTTP, without sockets.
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
    std::string reason; ///< This is logged too, so it must hold nothing that the client sent.
    std::string headers{};
};

/// Completes the Handshake of a WebSocket before it is accepted, or refuses it. It may be called on any thread.
using UpgradeCheck = std::function<std::optional<Denial>(const ApiCall&, Handshake&)>;

} // namespace limner::net
