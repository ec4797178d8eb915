#include "host/resume_token.hpp"

#include "packets.hpp"

#include <random>

namespace limner::net {

std::string newToken() {
    std::random_device secrets; // which reads crypto.getRandomValues()
    std::string token(tokenSize, 0);
    for (char& byte : token) byte = static_cast<char>(secrets());
    return token;
}

} // namespace limner::net
