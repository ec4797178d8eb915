// Feeds libFuzzer's inputs to the reader of WebSocket frames. The first byte says how to cut the rest up, which must
// make no difference to what is read.

#include "transport/frame_reader.hpp"

#include "plain_text.hpp"

#include <cstdlib>
#include <vector>

namespace limner::net {
namespace {

constexpr std::size_t longestMessage = 300;

/// Each frame, and then any fault.
std::vector<std::pair<int, std::string>> readInPieces(std::string_view bytes, std::size_t piece) {
    FrameReader reader(longestMessage);
    std::vector<std::pair<int, std::string>> read;
    for (; !bytes.empty(); bytes.remove_prefix(std::min(piece, bytes.size()))) {
        const std::string_view next = bytes.substr(0, piece);
        std::vector<char> buffer(next.begin(), next.end()); // its own, so that the sanitizer sees a read past it
        std::span<char> rest(buffer);
        while (const auto frame = reader.next(rest)) {
            const bool isControl = frame->opcode >= Opcode::Close;
            if (frame->payload.size() > (isControl ? 125 : longestMessage)) std::abort();
            if (frame->opcode == Opcode::Text && !isUtf8(frame->payload)) std::abort();
            read.emplace_back(static_cast<int>(frame->opcode), frame->payload);
        }
        if ((!rest.empty() && !reader.fault()) || reader.capacity() > 2 * longestMessage) std::abort();
        reader.shrink();
    }
    if (const auto& fault = reader.fault()) read.emplace_back(static_cast<int>(fault->code), fault->reason);
    return read;
}

} // namespace
} // namespace limner::net

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) return 0;
    const std::string_view bytes(reinterpret_cast<const char*>(data) + 1, size - 1);
    if (limner::net::readInPieces(bytes, size) != limner::net::readInPieces(bytes, data[0] + 1)) std::abort();
    return 0;
}
