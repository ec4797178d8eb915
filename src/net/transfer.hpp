#pragma once

#include <cstddef>
#include <optional>
#include <type_traits>

// Parts of the routines that both write and read a packet. `Stream` is a Writer or a Reader.
namespace limner::net {

/// Writing does not change the packet.
template <class Stream, class Packet>
using Subject = std::conditional_t<Stream::reads, Packet&, const Packet&>;

/// A bit for each of a packet's optional parts, the first lowest.
template <class Stream, class... Parts>
void transferPresence(Stream& s, Parts&... parts) {
    unsigned bits = 0;
    unsigned count = 0;
    ((bits |= (parts ? 1U : 0U) << count++), ...);
    s.varint(bits, (1U << count) - 1);
    if constexpr (Stream::reads) {
        const auto mark = [&bits]<class Part>(Part& part) {
            if constexpr (std::is_same_v<Part, bool>)
                part = (bits & 1) != 0;
            else
                part = (bits & 1) != 0 ? Part(typename Part::value_type{}) : std::nullopt;
            bits >>= 1;
        };
        (mark(parts), ...);
    }
}

template <class Stream, class List>
void transferSize(Stream& s, List& list, std::size_t most) {
    std::size_t size = list.size();
    s.varint(size, most);
    if constexpr (Stream::reads) list.resize(size);
}

/// An enumerator up to `last`.
template <class Stream, class Enum>
void transferEnum(Stream& s, Enum& value, std::remove_const_t<Enum> last) {
    auto number = static_cast<unsigned>(value);
    s.varint(number, static_cast<unsigned>(last));
    if constexpr (Stream::reads) value = static_cast<Enum>(number);
}

} // namespace limner::net
