#pragma once

#include <future>
#include <string>
#include <vector>

namespace limner::net {

struct Hosts {
    std::vector<std::string> numbers; ///< Such as "::1", the best first.
    std::string problem;              ///< Why there are none.
};

/// Finds what a host's name stands for. The system can do that only by blocking, so a name gets a thread, and nothing
/// waits for it: Asio's own would hold up the end of its io_context. A host that is a number is ready at once.
std::future<Hosts> lookUp(const std::string& host);

} // namespace limner::net
