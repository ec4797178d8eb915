#include "transport/frame.hpp"

#include "plain_text.hpp"

namespace limner::net {

std::string closePayload(Farewell code, std::string_view reason) {
    constexpr std::size_t room = 123;
    const std::string text = plainText(reason, room);
    std::size_t size = std::min(text.size(), room);
    while ((text[size] & 0xc0) == 0x80) --size;
    const auto number = static_cast<unsigned>(code);
    return std::string{static_cast<char>(number >> 8), static_cast<char>(number)} + text.substr(0, size);
}

} // namespace limner::net
