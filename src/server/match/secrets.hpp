#pragma once

#include <string>
#include <string_view>

namespace limner::net::matching {

/// Secure random lower-case letters and digits, of five bits each.
std::string randomName(std::size_t length);
/// Whether randomName() could have given it.
bool isName(std::string_view text);

std::string newRoomId();
bool isRoomId(std::string_view text);
std::string newSeat();
std::string newCode();
/// Removes spaces and hyphens from a typed code, and puts it in upper case.
std::string normalizeCode(std::string_view typed);

} // namespace limner::net::matching
