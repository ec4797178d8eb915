#include "bad_clients.hpp"

#include "packets.hpp"

namespace limner::soak {
namespace {

std::string upgradeTo(const std::string& target) {
    return "GET " + target +
           " HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
           "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
}

/// With a mask of zeros.
std::string frameOf(const std::string& body, bool text = false) {
    std::string frame{static_cast<char>(text ? 0x81 : 0x82)};
    if (body.size() < 126)
        frame += static_cast<char>(0x80 | body.size());
    else
        frame += {static_cast<char>(0xfe), static_cast<char>(body.size() >> 8), static_cast<char>(body.size())};
    return frame.append(4, '\0').append(body);
}

} // namespace

std::string BadClients::noise() {
    std::string bytes(random_.integer(1, random_.chance(0.1) ? 20'000 : 100), '\0');
    for (char& byte : bytes) byte = static_cast<char>(random_.bits());
    return bytes;
}

std::string BadClients::badRequest() {
    constexpr std::array starts{"POST /match",   "GET /rooms?game=", "GET /metrics",
                                "POST /healthz", "GET /play?room=",  "GET /"};
    const std::string body = random_.chance(0.5) ? noise() : R"({"game": "arena", "roomSize": [)";
    std::string request = starts[random_.integer(0, starts.size() - 1)];
    if (random_.chance(0.3)) request += noise();
    request += " HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
    if (random_.chance(0.2)) request.resize(request.size() / 2);
    return request;
}

std::string BadClients::badFrames(bool text) {
    if (random_.chance(0.3)) return noise();
    return frameOf(text && random_.chance(0.5) ? R"({"type": "move", "x": [[[)" : noise(), text);
}

void BadClients::add(int port, double now) {
    const auto kind = static_cast<Event>(random_.integer(int(Event::RawGarbage), int(Event::GarbageAtMatch)));
    const std::string room = "?room=pests" + std::to_string(random_.integer(0, 1'000'000));
    std::string first;
    std::string second;
    switch (kind) {
    case Event::RawGarbage: first = noise(); break;
    case Event::HttpGarbage: first = badRequest(); break;
    case Event::GarbageAtGuide:
        first = upgradeTo("/" + room);
        second = badFrames(true);
        break;
    case Event::GarbageAfterHello:
        first = upgradeTo("/play" + room);
        encode(net::Hello{.game = "arena", .attempt = 1}, second);
        second = frameOf(second) + frameOf(std::string(1, '\x7f') + noise()); // no update has those parts
        break;
    default: first = upgradeTo(kind == Event::GarbageAtMatch ? "/match" : "/play" + room); second = badFrames(false);
    }
    badClients_.push_back({Tcp::dial(port), kind, second, now + random_.range(0.2, 2)});
    badClients_.back().socket.write(first);
}

void BadClients::update(double now) {
    badClients_.remove_if([&](BadClient& badClient) {
        const std::optional<std::string> news = badClient.socket.read();
        if (news && news->empty()) return now > badClient.leavesAt;
        if (badClient.afterUpgrade.empty()) {
            eventLog_.note(badClient.kind);
            return true;
        }
        if (!news || !news->starts_with("HTTP/1.1 101")) return true;
        badClient.socket.write(std::exchange(badClient.afterUpgrade, {}));
        return false;
    });
}

} // namespace limner::soak
