// Feeds libFuzzer's inputs to the JSON protocol's service. Each line of one is a byte that picks a client, and then its
// message, or "!" for it to leave, or "." for a second to pass. All that the service sends must be sound JSON.

#include "strings.hpp"
#include "json/json_service.hpp"

#include <nlohmann/json.hpp>

#include <array>
#include <cstdlib>

namespace limner::net {
namespace {

void require(bool truth) {
    if (!truth) std::abort();
}

struct CheckedConnection final : ClientConnection {
    void send(std::string_view message) override {
        constexpr std::size_t longest = 1300; // a chat line and a name, at four bytes a character
        require(open && message.size() <= longest);
        if (last == message) return;
        last = message;
        const auto json = nlohmann::json::parse(message);
        for (const char* axis : {"x", "y"}) require(json.value(axis, 0.0) >= 0 && json.value(axis, 0.0) <= 2000);
    }
    std::size_t backlog() const override { return 0; }
    void close(CloseCode /*code*/, std::string_view /*reason*/) override { open = false; }

    static inline std::string last; // a broadcast is parsed once
    bool open = false;
};

void play(std::string_view script) {
    std::array<CheckedConnection, 4> connections;
    JsonService service(1);
    double now = 1;
    while (!script.empty()) {
        const std::string_view step = takeUntil(script, "\n");
        if (step.empty()) continue;
        const std::size_t index = static_cast<unsigned char>(step[0]) % connections.size();
        CheckedConnection& connection = connections[index];
        if (!std::exchange(connection.open, true)) service.opened(connection, {index == 3 ? "other" : ""}, now);
        if (!connection.open) continue;
        if (step.substr(1) == "!") {
            connection.open = false;
            service.closed(connection, CloseCode::Leaving, now);
        } else if (step.substr(1) == ".") {
            service.advance(now += 1);
        } else {
            service.received(connection, step.substr(1), now);
        }
    }
    service.advance(now + 0.03);
    for (CheckedConnection& connection : connections)
        if (std::exchange(connection.open, false)) service.closed(connection, CloseCode::Lost, now + 1);
    require(!service.busy());
}

} // namespace
} // namespace limner::net

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    limner::net::play({reinterpret_cast<const char*>(data), size});
    return 0;
}
