#include "wire.hpp"

#include <algorithm>
#include <cmath>

namespace limner {

std::int32_t roundToInt32(double value) {
    constexpr double limit = std::numeric_limits<std::int32_t>::max();
    return std::isnan(value) ? 0 : static_cast<std::int32_t>(std::floor(std::clamp(value, -limit, limit) + 0.5));
}

// An odd tag holds an integer. A tag of 0 is followed by the eight bytes of any other number.
void Writer::number(double value) {
    const auto bits = __builtin_bit_cast(std::uint64_t, value);
    if (const std::int32_t near = roundToInt32(value); __builtin_bit_cast(std::uint64_t, double(near)) == bits)
        return varint(std::uint64_t(std::abs(near)) << 2 | (near < 0 ? 3 : 1));
    varint(0);
    for (int shift = 0; shift < 64; shift += 8) out_ += static_cast<char>(bits >> shift);
}

void Reader::number(double& value) {
    const std::uint64_t tag = takeVarint((std::uint64_t{1} << 33) - 1);
    require(tag == 0 || tag % 2 == 1);
    if (tag != 0) {
        value = static_cast<double>(tag >> 2) * (tag % 4 == 3 ? -1 : 1);
        return;
    }
    std::uint64_t bits = 0;
    for (const unsigned char byte : take(8)) bits = bits >> 8 | std::uint64_t{byte} << 56;
    value = __builtin_bit_cast(double, bits);
}

void Reader::integer(std::int32_t& value, std::int32_t base) {
    std::uint32_t folded = 0;
    varint(folded);
    value = wrappingAdd(base, unzigzag(folded));
}

std::uint64_t Reader::takeVarint(std::uint64_t most) {
    constexpr int mostBits = 56;
    std::uint64_t value = 0;
    for (int shift = 0; shift < mostBits && !bytes_.empty(); shift += 7) {
        const auto byte = static_cast<unsigned char>(bytes_.front());
        bytes_.remove_prefix(1);
        value |= std::uint64_t{byte & 0x7fU} << shift;
        if (value > most) break;
        if (byte < 0x80) return value;
    }
    require(false);
    return 0;
}

std::string_view Reader::take(std::size_t size) {
    require(size <= bytes_.size());
    const std::string_view taken = bytes_.substr(0, size);
    bytes_.remove_prefix(taken.size());
    return taken;
}

} // namespace limner
