#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

// A Writer and a Reader have the same methods, so that one routine can both write and read a packet.
namespace limner {

/// Whole numbers on the wire wrap round, so that any difference fits.
constexpr std::int32_t wrappingAdd(std::int32_t a, std::int32_t b) {
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(a) + static_cast<std::uint32_t>(b));
}

constexpr std::int32_t wrappingSubtract(std::int32_t a, std::int32_t b) {
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(a) - static_cast<std::uint32_t>(b));
}

/// The nearest whole number that fits. NaN is 0.
std::int32_t nearestWhole(double value);

class Writer {
public:
    static constexpr bool reads = false;

    explicit Writer(std::string& out) : out_(out) {}

    /// Seven bits a byte, the lowest first.
    void whole(std::uint64_t value, std::uint64_t /*most*/ = 0) {
        for (; value >= 0x80; value >>= 7) out_ += static_cast<char>(value | 0x80);
        out_ += static_cast<char>(value);
    }
    /// Costs by how far it is from `base`.
    void integer(std::int32_t value, std::int32_t base = 0) {
        const std::int32_t change = wrappingSubtract(value, base);
        whole(static_cast<std::uint32_t>(change) << 1 ^ static_cast<std::uint32_t>(change >> 31));
    }
    /// Bit for bit. A small whole one is short.
    void number(double value);
    void bytes(std::string_view text, std::size_t /*most*/) {
        whole(text.size());
        out_ += text;
    }
    /// Bytes that run to the end of the packet.
    void rest(std::string_view text) { out_ += text; }
    void require(bool /*condition*/) {}

private:
    std::string& out_;
};

/// After its first failure it reads only zeros, so a routine need check just once, at its end.
class Reader {
public:
    static constexpr bool reads = true;

    explicit Reader(std::string_view bytes) : bytes_(bytes) {}

    template <std::unsigned_integral Whole>
    void whole(Whole& value, std::uint64_t most = std::numeric_limits<Whole>::max()) {
        value = static_cast<Whole>(takeWhole(most));
    }
    void integer(std::int32_t& value, std::int32_t base = 0);
    void number(double& value);
    /// A view is into the packet.
    template <class Text>
    void bytes(Text& text, std::size_t most) {
        text = take(takeWhole(most));
    }
    void rest(std::string_view& text) { text = take(bytes_.size()); }
    void require(bool condition) {
        if (condition) return;
        ok_ = false;
        bytes_ = {};
    }

    bool ok() const { return ok_; }
    std::size_t left() const { return bytes_.size(); }
    /// Whether it has read all of the bytes, and no more.
    bool finished() const { return ok_ && bytes_.empty(); }

private:
    std::uint64_t takeWhole(std::uint64_t most);
    std::string_view take(std::size_t size);

    std::string_view bytes_;
    bool ok_ = true;
};

} // namespace limner
