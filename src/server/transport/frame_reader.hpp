#pragma once

#include "transport/frame.hpp"

#include <optional>
#include <span>

namespace limner::net {

/// Parses a client's WebSocket frames (RFC 6455, 5), however the bytes are split. A message that comes in one piece is
/// unmasked in place, so a connection needs no buffer of its own.
class FrameReader {
public:
    /// A whole message, or a control frame. The payload lasts until the next call.
    struct Frame {
        Opcode opcode;
        std::string_view payload;
    };
    struct Fault {
        CloseCode code;
        std::string reason;
    };

    explicit FrameReader(std::size_t longestMessage) : longest_(longestMessage) {}

    /// Takes from the front of `bytes`. Gives nothing once they are used up, or there is a fault().
    std::optional<Frame> next(std::span<char>& bytes);
    const std::optional<Fault>& fault() const { return fault_; }
    /// The memory that it takes for a message that came in parts.
    std::size_t capacity() const { return message_.capacity(); }
    /// Gives back the memory that a long message took.
    void shrink();

private:
    bool readHeader(std::span<char>& bytes);
    bool beginFrame();
    std::optional<Frame> checked(Frame frame);
    bool fail(CloseCode code, std::string reason);

    std::size_t longest_;
    std::array<std::uint8_t, 14> header_{};
    std::size_t headerSize_ = 0;
    bool inPayload_ = false;
    std::size_t size_ = 0;        // of this frame's payload,
    std::size_t done_ = 0;        // and how much of that has come
    std::optional<Opcode> begun_; // the kind of a message that is not yet whole
    std::string message_;
    std::string control_; // one may come between a message's frames
    std::optional<Fault> fault_;
};

} // namespace limner::net
