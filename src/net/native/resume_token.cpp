#include "host/resume_token.hpp"

#include "packets.hpp"
#include "resources.hpp"

namespace limner::net {

std::string newToken() {
    std::string token(tokenSize, 0);
    os::fillWithSecureRandom(token);
    return token;
}

} // namespace limner::net
