#pragma once

#include "allowance.hpp"

#include <functional>
#include <string>
#include <string_view>

namespace limner::net {

/// Seconds on the server's clock, which are above 0 and never go back.
double serverTime();

/// Lines for the operator. Clients cause most of them, so no more than a few a second get through.
class Log {
public:
    explicit Log(std::function<void(const std::string&)> print) : print_(std::move(print)) {}

    /// Control characters are escaped, so that one call is one line.
    void write(std::string_view line, double now = serverTime());

private:
    std::function<void(const std::string&)> print_;
    Allowance allowance_{5, 100};
    std::size_t dropped_ = 0;
};

} // namespace limner::net
