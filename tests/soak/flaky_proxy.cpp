#include "flaky_proxy.hpp"

namespace limner::soak {

FlakyProxy::FlakyProxy(std::uint64_t seed, EventLog& eventLog) : random_(seed), eventLog_(eventLog) {
    listener_.listen();
}

void FlakyProxy::carry(int serverPort, double now) {
    while (std::optional<Tcp> client = listener_.accept())
        links_.push_back({std::move(*client), Tcp::dial(serverPort), now + random_.range(1, 8)});
    links_.remove_if([&](Link& link) {
        pass(link, link.client, link.up, link.server, now);
        pass(link, link.server, link.down, link.client, now);
        if (link.up.ended && link.down.ended) return link.up.chunks.empty() && link.down.chunks.empty();
        return !harm(link, now);
    });
}

void FlakyProxy::pass(Link& link, const Tcp& from, Way& way, const Tcp& to, double now) {
    if (std::optional<std::string> bytes = way.ended ? "" : from.read(); !bytes || !bytes->empty()) {
        double due = now;
        if (now < link.faultEnds) {
            due = link.fault == Event::Delay ? now + link.delay : link.faultEnds;
            if (!std::exchange(link.isFelt, true)) eventLog_.note(link.fault);
        }
        way.ended = !bytes;
        way.chunks.push_back({due, std::move(bytes).value_or("")});
        ++way.count;
    }
    for (; !way.chunks.empty() && way.chunks.front().due <= now; way.chunks.pop_front()) {
        std::string& bytes = way.chunks.front().bytes;
        if (bytes.empty())
            to.finishWriting();
        else if (!bytes.erase(0, to.write(bytes)).empty())
            return;
    }
}

bool FlakyProxy::harm(Link& link, double now) {
    // A connection is let alone until it has played a little, so no run of bad luck can outlast a seat.
    const bool isPlaying = link.down.count > 10 && link.up.count > 10 && !link.up.ended && !link.down.ended;
    if (!isFlaky || !isPlaying || now < link.nextFault || !link.up.chunks.empty()) return true;

    constexpr std::array faults{Event::Cut, Event::Cut, Event::ShortStall, Event::LongStall, Event::Delay};
    link.fault = faults[random_.integer(0, faults.size() - 1)];
    if (link.fault == Event::Cut) {
        eventLog_.note(Event::Cut);
        return false;
    }
    // A client gives up after 4 s of silence, and so resumes while the server still has its old connection.
    link.faultEnds = now + (link.fault == Event::LongStall ? random_.range(4.5, 5.5) : random_.range(0.5, 3));
    link.delay = random_.range(0.03, 0.25);
    link.isFelt = false;
    link.nextFault = link.faultEnds + random_.range(1, 8);
    return true;
}

} // namespace limner::soak
