// Feeds libFuzzer's inputs to the JSON protocol's service. Each line of one is a byte that picks a client, and then its
// message, or "!" for it to leave, or "." for a second to pass. All that the service sends must be sound JSON.

#include "guide/guide.hpp"
#include "words.hpp"

#include <nlohmann/json.hpp>

#include <array>
#include <cstdlib>

namespace limner::net {
namespace {

void require(bool truth) {
    if (!truth) std::abort();
}

struct CheckedLine final : Line {
    void send(std::string_view message) override {
        constexpr std::size_t longest = 1300; // a line of chat and a name, at four bytes a character
        require(open && message.size() <= longest);
        if (last == message) return;
        last = message;
        const auto json = nlohmann::json::parse(message);
        for (const char* axis : {"x", "y"}) require(json.value(axis, 0.0) >= 0 && json.value(axis, 0.0) <= 2000);
    }
    std::size_t backlog() const override { return 0; }
    void close(Farewell /*code*/, std::string_view /*reason*/) override { open = false; }

    static inline std::string last; // a broadcast is parsed once
    bool open = false;
};

void play(std::string_view script) {
    std::array<CheckedLine, 4> lines;
    Guide guide(1);
    double now = 1;
    while (!script.empty()) {
        const std::string_view step = takeUntil(script, "\n");
        if (step.empty()) continue;
        const std::size_t index = static_cast<unsigned char>(step[0]) % lines.size();
        CheckedLine& line = lines[index];
        if (!std::exchange(line.open, true)) guide.opened(line, {index == 3 ? "other" : ""}, now);
        if (!line.open) continue;
        if (step.substr(1) == "!") {
            line.open = false;
            guide.closed(line, Farewell::Leaving, now);
        } else if (step.substr(1) == ".") {
            guide.advance(now += 1);
        } else {
            guide.received(line, step.substr(1), now);
        }
    }
    guide.advance(now + 0.03);
    for (CheckedLine& line : lines)
        if (std::exchange(line.open, false)) guide.closed(line, Farewell::Lost, now + 1);
    require(!guide.busy());
}

} // namespace
} // namespace limner::net

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    limner::net::play({reinterpret_cast<const char*>(data), size});
    return 0;
}
