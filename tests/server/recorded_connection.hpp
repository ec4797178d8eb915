#pragma once

#include "host/service.hpp"

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace limner::net {

/// A connection with no socket, which keeps what a service does to it.
struct RecordedConnection final : ClientConnection {
    void send(std::string_view message) override { sent.emplace_back(message); }
    std::size_t backlog() const override { return waiting; }
    void close(CloseCode code, std::string_view why) override {
        farewell = code;
        reason = why;
    }
    std::vector<std::string> take() { return std::exchange(sent, {}); }

    std::vector<std::string> sent;
    std::size_t waiting = 0;
    std::optional<CloseCode> farewell;
    std::string reason;
};

} // namespace limner::net
