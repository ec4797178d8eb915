#include "auth/guest_identity.hpp"

#include "escapes.hpp"
#include "strings.hpp"

#include <openssl/evp.h>
#include <openssl/rand.h>

#include <array>
#include <span>

namespace limner::net {
namespace {

constexpr std::size_t guestKeySize = 16;

std::string inHex(std::span<const unsigned char> bytes) {
    std::string text;
    for (const unsigned char byte : bytes) text += hexOf(byte);
    return text;
}

} // namespace

bool isGuestKey(std::string_view text) {
    return text.size() == 2 * guestKeySize && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

Identity guestWith(std::string_view key) {
    Identity identity;
    if (!isGuestKey(key)) {
        std::array<unsigned char, guestKeySize> secret{};
        if (RAND_bytes(secret.data(), secret.size()) != 1) throw Error("the server has no random numbers");
        identity.guestKey = inHex(secret);
        key = identity.guestKey;
    }
    std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
    if (EVP_Digest(key.data(), key.size(), digest.data(), nullptr, EVP_sha256(), nullptr) != 1)
        throw Error("the server cannot make a digest");
    identity.id = "guest:" + inHex(std::span(digest).first(guestKeySize));
    return identity;
}

} // namespace limner::net
