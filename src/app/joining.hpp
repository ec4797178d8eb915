#pragma once

#include <limner/net/client.hpp>

namespace limner::net {

/// The options as the display's flags change them.
ClientOptions withFlags(Display& display, ClientOptions options);

} // namespace limner::net
