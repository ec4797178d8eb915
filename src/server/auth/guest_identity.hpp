#pragma once

#include "host/handshake.hpp"

#include <string_view>

namespace limner::net {

bool isGuestKey(std::string_view text);
/// A guest is known by the digest of a secret key that it holds, so no server need remember it. Anything but such a
/// key gives a new guest.
Identity guestWith(std::string_view key);

} // namespace limner::net
