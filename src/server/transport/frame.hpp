#pragma once

#include "protocol.hpp"

#include <array>
#include <string>
#include <string_view>

// What a server sends is not masked, so each of its WebSocket frames is a few bytes and then the payload as it is.
namespace limner::net {

enum class Opcode : std::uint8_t { Text = 1, Binary = 2, Close = 8, Ping = 9, Pong = 10 };

/// What goes before a whole message of that size (RFC 6455, 5.2).
class FrameHeader {
public:
    FrameHeader(Opcode opcode, std::uint64_t size) {
        const int more = size < 126 ? 0 : size < 65536 ? 2 : 8;
        put(0x80 | static_cast<unsigned>(opcode));
        put(more == 0 ? size : more == 2 ? 126 : 127);
        for (int byte = more - 1; byte >= 0; --byte) put(size >> 8 * byte);
    }

    std::string_view bytes() const { return {bytes_.data(), size_}; }

private:
    void put(std::uint64_t byte) { bytes_[size_++] = static_cast<char>(byte); }

    std::array<char, 10> bytes_{};
    std::size_t size_ = 0;
};

/// A close frame's payload. A browser fails the connection over one that is too long or is not UTF-8.
std::string closePayload(CloseCode code, std::string_view reason);
/// The code in a close frame. A page's close() sends none by default, which counts as leaving.
CloseCode parseCloseCode(std::string_view payload);

/// The Sec-WebSocket-Accept that answers a handshake's Sec-WebSocket-Key (RFC 6455, 4.2.2).
std::string acceptKey(std::string_view key);

} // namespace limner::net
