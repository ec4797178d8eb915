#pragma once

#include "net/rig.hpp"

#include <deque>

namespace limner::net {

/// Gives a machine a downlink of a megabit a second, behind a system's buffer of 64 kB.
struct NarrowLink {
    NarrowLink(Rig& rig, Machine& machine) {
        machine.tick = [this, &rig, &machine] {
            if (!machine.pipes.empty()) carry(machine.pipe(), rig.now);
            machine.client->update({});
            double waiting = -credit - 65536;
            for (const std::string& packet : queue) waiting += static_cast<double>(packet.size());
            machine.pipe().unread = static_cast<std::size_t>(std::max(waiting, 0.0));
        };
    }

    void carry(Pipe& pipe, double now) {
        while (const auto item = pipe.down.pop(now)) queue.push_back(std::get<std::string>(*item));
        credit = queue.empty() ? 0 : credit + 125'000.0 / 60;
        for (; !queue.empty() && static_cast<double>(queue.front().size()) <= credit; queue.pop_front()) {
            credit -= static_cast<double>(queue.front().size());
            pipe.down.push(queue.front(), now);
        }
    }

    std::deque<std::string> queue;
    double credit = 0;
};

} // namespace limner::net
