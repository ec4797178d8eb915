#include "load_report.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace limner::bots {
namespace {

struct Percentile {
    const char* name;
    double share;
};
constexpr std::array<Percentile, 4> percentiles{{{"p50", 0.5}, {"p90", 0.9}, {"p99", 0.99}, {"max", 1}}};

struct Row {
    const char* key;
    const char* title;
    LatencyHistogram Measurements::* delays;
};
constexpr std::array<Row, 4> rows{{{"roundTrip", "Round trip", &Measurements::roundTrip},
                                   {"confirmation", "Input to its snapshot", &Measurements::confirmation},
                                   {"gap", "Between snapshots", &Measurements::gap},
                                   {"lateness", "The bots' own lateness", &Measurements::lateness}}};

int totalOf(const Report::Causes& causes) {
    int total = 0;
    for (const auto& [cause, count] : causes) total += count;
    return total;
}

} // namespace

void LatencyHistogram::add(double seconds) {
    const double tenths = std::round(std::max(seconds, 0.0) * 10'000);
    ++tenths_[static_cast<std::size_t>(std::min(tenths, static_cast<double>(tenths_.size() - 1)))];
    ++count_;
    longest_ = std::max(longest_, tenths / 10);
}

double LatencyHistogram::percentile(double share) const {
    const auto rank = static_cast<std::uint64_t>(std::ceil(share * static_cast<double>(count_)));
    std::uint64_t within = 0;
    for (std::size_t i = 0; i + 1 < tenths_.size(); ++i) {
        within += tenths_[i];
        if (within >= rank) return static_cast<double>(i) / 10;
    }
    return longest_;
}

std::string Report::table() const {
    std::ostringstream out;
    out << std::fixed << std::setprecision(1);
    out << joined << " of " << count << " joined, " << totalOf(refused) << " refused, " << totalOf(dropped)
        << " dropped, " << resumed << " resumed, " << rejoined << " joined anew, " << playing << " there at the end\n";
    for (const auto& [cause, times] : refused) out << "  " << times << " refused: " << cause << '\n';
    for (const auto& [cause, times] : dropped) out << "  " << times << " dropped: " << cause << '\n';
    if (seconds == 0) return out.str();

    out << '\n' << std::left << std::setw(24) << "Milliseconds" << std::right;
    for (const Percentile& each : percentiles) out << std::setw(9) << each.name;
    for (const Row& row : rows) {
        const LatencyHistogram& delays = measurements.*row.delays;
        if (delays.count() == 0) continue;
        out << '\n' << std::left << std::setw(24) << row.title << std::right;
        for (const Percentile& each : percentiles) out << std::setw(9) << delays.percentile(each.share);
    }

    const auto traffic = [&](const char* way, std::uint64_t packets, std::uint64_t bytes) {
        const auto rate = [&](std::uint64_t total) { return static_cast<double>(total) / seconds / joined; };
        out << way << bytes << " bytes in " << seconds << " s: for each bot, " << rate(bytes) << " bytes and "
            << rate(packets) << " packets a second\n";
    };
    traffic("\n\nSent     ", measurements.updates, measurements.bytesOut);
    traffic("Received ", measurements.snapshots, measurements.bytesIn);
    out << "The bots used " << 100 * cpuSeconds / seconds << "% of a core\n";
    return out.str();
}

std::string Report::json() const {
    using Json = nlohmann::ordered_json;
    Json all{{"count", count},
             {"joined", joined},
             {"refused", totalOf(refused)},
             {"dropped", totalOf(dropped)},
             {"resumed", resumed},
             {"rejoined", rejoined},
             {"playing", playing},
             {"causes", {{"refused", refused}, {"dropped", dropped}}},
             {"seconds", seconds},
             {"cpuSeconds", cpuSeconds},
             {"sent", {{"packets", measurements.updates}, {"bytes", measurements.bytesOut}}},
             {"received", {{"packets", measurements.snapshots}, {"bytes", measurements.bytesIn}}}};
    for (const Row& row : rows) {
        const LatencyHistogram& delays = measurements.*row.delays;
        Json& stats = all[row.key];
        if (delays.count() == 0) continue;
        stats["count"] = delays.count();
        for (const Percentile& each : percentiles) stats[each.name] = delays.percentile(each.share);
    }
    return all.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace limner::bots
