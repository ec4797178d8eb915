#include "auth/base64_url.hpp"

#include <openssl/evp.h>

#include <algorithm>

namespace limner::net {

std::optional<std::string> fromBase64Url(std::string_view encoded) {
    std::string text(encoded);
    if (text.find_first_of("+/=") != std::string::npos) return std::nullopt;
    std::replace(text.begin(), text.end(), '-', '+');
    std::replace(text.begin(), text.end(), '_', '/');
    text.resize((text.size() + 3) / 4 * 4, '=');

    std::string bytes(text.size() + 1, 0);
    std::string again(text.size() + 1, 0);
    const auto to = [](std::string& buffer) { return reinterpret_cast<unsigned char*>(buffer.data()); };
    if (EVP_DecodeBlock(to(bytes), bytesIn(text), static_cast<int>(text.size())) < 0) return std::nullopt;
    bytes.resize(encoded.size() * 3 / 4);
    again.resize(EVP_EncodeBlock(to(again), bytesIn(bytes), static_cast<int>(bytes.size())));
    if (again != text) return std::nullopt;
    return bytes;
}

} // namespace limner::net
