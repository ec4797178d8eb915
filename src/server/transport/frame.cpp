#include "transport/frame.hpp"

#include "plain_text.hpp"

#include <openssl/evp.h>
#include <openssl/sha.h>

namespace limner::net {

std::string closePayload(CloseCode code, std::string_view reason) {
    constexpr std::size_t room = 123;
    const std::string text = plainText(reason, room);
    std::size_t size = std::min(text.size(), room);
    while ((text[size] & 0xc0) == 0x80) --size;
    const auto number = static_cast<unsigned>(code);
    return std::string{static_cast<char>(number >> 8), static_cast<char>(number)} + text.substr(0, size);
}

CloseCode parseCloseCode(std::string_view payload) {
    if (payload.size() < 2) return CloseCode::Leaving;
    return static_cast<CloseCode>(static_cast<unsigned char>(payload[0]) << 8 | static_cast<unsigned char>(payload[1]));
}

std::string acceptKey(std::string_view key) {
    const std::string salted = std::string(key) + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    std::array<unsigned char, SHA_DIGEST_LENGTH> digest{};
    EVP_Digest(salted.data(), salted.size(), digest.data(), nullptr, EVP_sha1(), nullptr);
    std::array<unsigned char, 32> text{};
    const int size = EVP_EncodeBlock(text.data(), digest.data(), digest.size());
    return {text.begin(), text.begin() + size};
}

} // namespace limner::net
