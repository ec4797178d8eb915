#include "transport/frame_reader.hpp"

#include "plain_text.hpp"

#include <algorithm>
#include <utility>

namespace limner::net {
namespace {

constexpr unsigned finalBit = 0x80;
constexpr unsigned reservedBits = 0x70;
constexpr unsigned controlBit = 0x08;
constexpr unsigned maskedBit = 0x80;
constexpr std::size_t maskSize = 4;

/// How many bytes after a header's second hold the length.
std::size_t lengthSize(unsigned second) {
    return (second & 0x7f) == 127 ? 8 : (second & 0x7f) == 126 ? 2 : 0;
}

bool maySendCode(CloseCode closeCode) {
    const auto code = static_cast<unsigned>(closeCode);
    return (code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014) || (code >= 3000 && code <= 4999);
}

} // namespace

std::optional<FrameReader::Frame> FrameReader::next(std::span<char>& bytes) {
    while (!fault_ && (inPayload_ || (readHeader(bytes) && beginFrame()))) {
        const std::span<char> part = bytes.first(std::min(bytes.size(), size_ - done_));
        bytes = bytes.subspan(part.size());
        const std::uint8_t* mask = &header_[headerSize_ - maskSize];
        std::size_t done = done_; // a member would be stored after each byte, since a char may alias it
        for (char& byte : part) byte = static_cast<char>(byte ^ mask[done++ % maskSize]);
        done_ = done;

        const bool isControl = header_[0] & controlBit;
        const bool isLast = done_ == size_ && (header_[0] & finalBit);
        std::string& kept = isControl ? control_ : message_;
        std::string_view payload(part.data(), part.size());
        if (!isLast || !kept.empty()) payload = kept.append(payload);
        if (done_ < size_) break;

        inPayload_ = false;
        headerSize_ = 0;
        if (isControl) return checked({static_cast<Opcode>(header_[0] & 0xf), payload});
        if (isLast) return checked({std::exchange(begun_, std::nullopt).value_or(Opcode::Binary), payload});
    }
    return std::nullopt;
}

bool FrameReader::readHeader(std::span<char>& bytes) {
    while (headerSize_ < 2 || headerSize_ < 2 + lengthSize(header_[1]) + maskSize) {
        if (bytes.empty()) return false;
        header_[headerSize_++] = bytes.front();
        bytes = bytes.subspan(1);
        if (headerSize_ == 2 && !(header_[1] & maskedBit)) return fail(CloseCode::Broken, "a frame is not masked");
    }
    return true;
}

bool FrameReader::beginFrame() {
    const std::size_t more = lengthSize(header_[1]);
    std::uint64_t size = more == 0 ? header_[1] & 0x7f : 0;
    for (std::size_t i = 0; i < more; ++i) size = size << 8 | header_[2 + i];
    if (more > 0 && size < (more == 2 ? 126U : 65536U))
        return fail(CloseCode::Broken, "a frame's length is not in its shortest form");
    if (header_[0] & reservedBits) return fail(CloseCode::Broken, "a frame has a reserved bit set");
    const unsigned kind = header_[0] & 0x7;
    if (kind > 2) return fail(CloseCode::Broken, "a frame has an unknown opcode");

    if (header_[0] & controlBit) {
        if (more > 0 || !(header_[0] & finalBit))
            return fail(CloseCode::Broken, "a control frame is too long, or in parts");
        control_.clear();
    } else {
        if (begun_.has_value() != (kind == 0)) return fail(CloseCode::Broken, "a message's frames are out of order");
        if (!begun_) {
            begun_ = static_cast<Opcode>(kind);
            message_.clear();
        }
        if (size > longest_ - message_.size())
            return fail(CloseCode::TooBig, "a message is larger than " + std::to_string(longest_) + " bytes");
    }
    size_ = size;
    done_ = 0;
    inPayload_ = true;
    return true;
}

std::optional<FrameReader::Frame> FrameReader::checked(Frame frame) {
    if (frame.opcode == Opcode::Text && !isUtf8(frame.payload)) fail(CloseCode::BadText, "a message is not UTF-8");
    if (frame.opcode == Opcode::Close && !frame.payload.empty()) {
        if (frame.payload.size() < 2 || !maySendCode(parseCloseCode(frame.payload)))
            fail(CloseCode::Broken, "a close frame has a code that may not be sent");
        else if (!isUtf8(frame.payload.substr(2)))
            fail(CloseCode::BadText, "a close frame's reason is not UTF-8");
    }
    return fault_ ? std::nullopt : std::optional(frame);
}

bool FrameReader::fail(CloseCode code, std::string reason) {
    fault_ = {code, std::move(reason)};
    return false;
}

void FrameReader::shrink() {
    if (!begun_) std::string().swap(message_);
}

} // namespace limner::net
