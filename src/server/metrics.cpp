#include "metrics.hpp"

#include "resources.hpp"
#include "strings.hpp"

#include <ctime>
#include <functional>

namespace limner::net {
namespace {

const std::time_t processStart = std::time(nullptr);

class Exposition {
public:
    /// The samples that follow are this family's.
    Exposition& family(std::string_view name, std::string_view type, std::string_view help) {
        name_ = name;
        text.append("# HELP ").append(name).append(" ").append(help).append("\n");
        text.append("# TYPE ").append(name).append(" ").append(type).append("\n");
        return *this;
    }
    Exposition& sample(double value, const std::string& labels = "", std::string_view suffix = "") {
        text.append(name_).append(suffix).append(labels.empty() ? "" : '{' + labels + '}');
        text.append(" ").append(numberText(value)).append("\n");
        return *this;
    }

    std::string text;

private:
    std::string_view name_;
};

std::string label(std::string_view name, std::string_view value) {
    return std::string(name).append("=\"").append(value).append("\"");
}

template <class AllCounters, class Pick>
double total(const AllCounters& allCounters, Pick pick) {
    std::uint64_t sum = 0;
    for (const auto* each : allCounters) sum += std::invoke(pick, *each).get();
    return static_cast<double>(sum);
}

void addRooms(Exposition& out, std::span<const RoomStats> threadStats) {
    const auto add = [&](const char* name, const char* type, AtomicCounter RoomStats::* count, const char* help) {
        out.family(name, type, help);
        for (std::size_t i = 0; i < threadStats.size(); ++i)
            out.sample((threadStats[i].*count).get(), label("thread", std::to_string(i)));
    };
    add("limner_rooms", "gauge", &RoomStats::rooms, "Rooms running at /play.");
    add("limner_players", "gauge", &RoomStats::players, "Players connected to those.");
    add("limner_seats", "gauge", &RoomStats::seats, "Seats taken, with those held for a player to resume.");
    add("limner_ticks_total", "counter", &RoomStats::ticks, "Ticks that have fallen due in rooms.");
    add("limner_late_ticks_total", "counter", &RoomStats::lateTicks, "Those begun once the next was due, or left out.");
}

void addConnections(Exposition& out, const Transport::AllCounters& allCounters) {
    const auto& threads = allCounters.threads;
    out.family("limner_connections_accepted_total", "counter", "TCP connections accepted.")
        .sample(total(threads, &ThreadCounters::accepted));
    out.family("limner_http_connections", "gauge", "Open connections that are not WebSockets.")
        .sample(total(threads, &ThreadCounters::httpConnections));
    out.family("limner_websockets", "gauge", "Open WebSockets.");
    for (const auto& [path, routes] : allCounters.routes)
        out.sample(total(routes, &RouteCounters::sockets), label("path", path));
    out.family("limner_received_bytes_total", "counter", "Bytes read from sockets.")
        .sample(total(threads, &ThreadCounters::bytesIn));
    out.family("limner_sent_bytes_total", "counter", "Bytes written to sockets.")
        .sample(total(threads, &ThreadCounters::bytesOut));
    out.family("limner_refusals_total", "counter", "Connections and requests turned away or cut off.");
    for (std::size_t i = 0; i < refusalNames.size(); ++i)
        out.sample(total(threads, [i](const ThreadCounters& each) -> const AtomicCounter& { return each.refusals[i]; }),
                   label("cause", refusalNames[i]));
}

void addLateness(Exposition& out, const Transport::AllCounters& allCounters) {
    out.family("limner_loop_lateness_seconds", "histogram",
               "How long after its time a thread turned to a path's rooms.");
    for (const auto& [path, routes] : allCounters.routes) {
        const std::string which = label("path", path);
        double count = 0;
        for (std::size_t i = 0; i <= Lateness::bounds.size(); ++i) {
            count += total(routes,
                           [i](const RouteCounters& each) -> const AtomicCounter& { return each.lateness.counts[i]; });
            const std::string bound = i < Lateness::bounds.size() ? numberText(Lateness::bounds[i]) : "+Inf";
            out.sample(count, which + ',' + label("le", bound), "_bucket");
        }
        const auto sum = [](const RouteCounters& each) -> const AtomicCounter& { return each.lateness.microseconds; };
        out.sample(total(routes, sum) / 1e6, which, "_sum").sample(count, which, "_count");
    }
}

void addMatchmaker(Exposition& out, const Matchmaker::Stats& stats) {
    out.family("limner_match_requests_total", "counter", "Requests for a room.")
        .sample(stats.matched, label("result", "matched"))
        .sample(stats.refused, label("result", "refused"));
    out.family("limner_match_rooms", "gauge", "Rooms here that the matchmaker has opened.").sample(stats.rooms);
    out.family("limner_match_held_seats", "gauge", "Seats given and not yet taken.").sample(stats.heldSeats);
    out.family("limner_directory_up", "gauge", "1 while the directory of rooms can be reached.")
        .sample(stats.directoryUp ? 1 : 0);
}

/// Under the names that Prometheus's own libraries give them.
void addProcess(Exposition& out) {
    out.family("process_cpu_seconds_total", "counter", "User and system CPU time.").sample(os::processCpuTime());
    out.family("process_start_time_seconds", "gauge", "When it started, since the Unix epoch.").sample(processStart);
    if (const auto bytes = os::residentMemory())
        out.family("process_resident_memory_bytes", "gauge", "Resident memory.").sample(*bytes);
    out.family("process_max_fds", "gauge", "How many file descriptors it may open.").sample(os::openFileLimit());
}

} // namespace

std::string metricsText(const MetricsInput& input) {
    Exposition out;
    addRooms(out, input.threadStats);
    out.family("limner_draining", "gauge", "1 after SIGTERM.").sample(input.draining ? 1 : 0);
    addConnections(out, input.allCounters);
    addLateness(out, input.allCounters);
    addMatchmaker(out, input.matchmaker);
    addProcess(out);
    return std::move(out.text);
}

} // namespace limner::net
