#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

// A Writer and a Reader have the same methods, so that one routine can both write and read a packet.
namespace limner {

/// Integer arithmetic on the wire wraps around, so that any difference fits in 32 bits.
constexpr std::int32_t wrappingAdd(std::int32_t a, std::int32_t b) {
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(a) + static_cast<std::uint32_t>(b));
}

constexpr std::int32_t wrappingSubtract(std::int32_t a, std::int32_t b) {
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(a) - static_cast<std::uint32_t>(b));
}

/// Maps 0, -1, 1, -2 and so on to 0, 1, 2, 3, so that a small number of either sign is short as a varint.
constexpr std::uint32_t zigzag(std::int32_t value) {
    return static_cast<std::uint32_t>(value) << 1 ^ static_cast<std::uint32_t>(value >> 31);
}

constexpr std::int32_t unzigzag(std::uint32_t bits) {
    return static_cast<std::int32_t>(bits >> 1 ^ (0 - (bits & 1)));
}

/// Rounds to the nearest integer, saturating. NaN becomes 0.
std::int32_t roundToInt32(double value);

class Writer {
public:
    static constexpr bool reads = false;

    explicit Writer(std::string& out) : out_(out) {}

    /// An unsigned LEB128 varint: seven bits to a byte, lowest first.
    void varint(std::uint64_t value, std::uint64_t /*most*/ = 0) {
        for (; value >= 0x80; value >>= 7) out_ += static_cast<char>(value | 0x80);
        out_ += static_cast<char>(value);
    }
    /// The difference from `base`, as a zigzag varint.
    void integer(std::int32_t value, std::int32_t base = 0) { varint(zigzag(wrappingSubtract(value, base))); }
    /// A double, bit for bit. Small integers take fewer bytes.
    void number(double value);
    void bytes(std::string_view text, std::size_t /*most*/) {
        varint(text.size());
        out_ += text;
    }
    /// Bytes that run to the end of the packet.
    void rest(std::string_view text) { out_ += text; }
    void require(bool /*condition*/) {}

private:
    std::string& out_;
};

/// After the first failure a Reader reads only zeros, so a caller needs to check ok() only once, at the end.
class Reader {
public:
    static constexpr bool reads = true;

    explicit Reader(std::string_view bytes) : bytes_(bytes) {}

    template <std::unsigned_integral Unsigned>
    void varint(Unsigned& value, std::uint64_t most = std::numeric_limits<Unsigned>::max()) {
        value = static_cast<Unsigned>(takeVarint(most));
    }
    void integer(std::int32_t& value, std::int32_t base = 0);
    void number(double& value);
    /// If `text` is a string_view, it points into the packet.
    template <class Text>
    void bytes(Text& text, std::size_t most) {
        text = take(takeVarint(most));
    }
    void rest(std::string_view& text) { text = take(bytes_.size()); }
    void require(bool condition) {
        if (condition) return;
        ok_ = false;
        bytes_ = {};
    }

    bool ok() const { return ok_; }
    std::size_t left() const { return bytes_.size(); }
    /// Whether exactly all of the bytes were read without a failure.
    bool finished() const { return ok_ && bytes_.empty(); }

private:
    std::uint64_t takeVarint(std::uint64_t most);
    std::string_view take(std::size_t size);

    std::string_view bytes_;
    bool ok_ = true;
};

} // namespace limner
