#pragma once

#include "diary.hpp"
#include "tcp.hpp"

#include <limner/random.hpp>

#include <list>

namespace limner::soak {

/// Connections that send garbage to each of a server's addresses. One counts once the server has answered it or hung
/// up.
class Pests {
public:
    Pests(std::uint64_t seed, Diary& diary) : random_(seed), diary_(diary) {}

    void add(int port, double now);
    void update(double now);
    bool empty() const { return pests_.empty(); }

private:
    struct Pest {
        Tcp socket;
        Event kind;
        std::string afterUpgrade;
        double leavesAt = 0;
    };

    std::string noise();
    std::string badRequest();
    std::string badFrames(bool text);

    Random random_;
    Diary& diary_;
    std::list<Pest> pests_;
};

} // namespace limner::soak
