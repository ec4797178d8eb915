#include "native/lookup.hpp"

#include <thread>
#include <utility>

namespace limner::net {

std::future<os::ResolvedHost> lookUp(const std::string& host) {
    std::promise<os::ResolvedHost> promise;
    std::future<os::ResolvedHost> result = promise.get_future();
    if (os::parseIpAddress(host))
        promise.set_value({{host}, ""});
    else
        std::thread([host, promise = std::move(promise)]() mutable {
            promise.set_value(os::resolveHost(host));
        }).detach();
    return result;
}

} // namespace limner::net
