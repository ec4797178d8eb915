#pragma once

#include "event_log.hpp"
#include "tcp.hpp"

#include <limner/random.hpp>

#include <deque>
#include <list>

namespace limner::soak {

/// A TCP proxy that cuts, stalls and delays the connections that it carries, one fault at a time.
class FlakyProxy {
public:
    bool isFlaky = true;

    FlakyProxy(std::uint64_t seed, EventLog& eventLog);

    std::string url() const { return "ws://127.0.0.1:" + std::to_string(listener_.port()); }
    void carry(int serverPort, double now);

private:
    struct Chunk {
        double due = 0;
        std::string bytes; // empty for the end
    };
    struct Way {
        std::deque<Chunk> chunks;
        int count = 0;
        bool ended = false;
    };
    struct Link {
        Tcp client;
        Tcp server;
        double nextFault = 0;
        double faultEnds = 0;
        Event fault = Event::Delay;
        double delay = 0;
        bool isFelt = false; // whether the fault has held anything up
        Way up{};
        Way down{};
    };

    void pass(Link& link, const Tcp& from, Way& way, const Tcp& to, double now);
    /// False if it is cut.
    bool harm(Link& link, double now);

    Random random_;
    EventLog& eventLog_;
    Tcp listener_ = Tcp::reserve();
    std::list<Link> links_;
};

} // namespace limner::soak
