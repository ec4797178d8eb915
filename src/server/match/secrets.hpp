#pragma once

#include <string>
#include <string_view>

namespace limner::net::matching {

/// Lower-case letters and digits from the system's source of secrets, at five bits each.
std::string randomName(std::size_t length);
/// Whether randomName() could have given it.
bool isName(std::string_view text);

std::string newRoomId();
bool isRoomId(std::string_view text);
std::string newSeat();
std::string newCode();
/// A code as it was given, from what a player made of it.
std::string normalizeCode(std::string_view typed);

} // namespace limner::net::matching
