#pragma once

#include <string>

namespace limner::net {

/// A resume token, from the system's source of secrets.
std::string newToken();

} // namespace limner::net
