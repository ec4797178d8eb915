#include "watcher.hpp"

#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <optional>
#include <set>

namespace limner {

namespace fs = std::filesystem;

Watcher::Watcher(fs::path folder) : folder_(std::move(folder)), reported_(listProject(folder_)), lastScan_(reported_) {}

std::vector<fs::path> Watcher::changes() {
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    if (start < nextScan_) return {};
    Listing now = lastScan_;
    try {
        now = listProject(folder_);
    } catch (const Error& error) {
        report(error.what());
    }
    // A large project is scanned less often, so that scanning uses at most 5% of a core.
    const auto took = std::chrono::steady_clock::now() - start;
    nextScan_ = start + std::clamp<std::chrono::nanoseconds>(20 * took, now == lastScan_ ? 100ms : 40ms, 2s);

    std::set<fs::path> files;
    if (now != reported_)
        for (const Listing* listing : {&now, &reported_})
            for (const auto& [file, stamp] : *listing) files.insert(file);
    std::vector<fs::path> settled;
    for (const fs::path& file : files) {
        const auto in = [&](const Listing& listing) {
            return listing.contains(file) ? std::optional(listing.at(file)) : std::nullopt;
        };
        const std::optional<os::FileStamp> stamp = in(now);
        if (stamp == in(reported_) || stamp != in(lastScan_)) continue;
        settled.push_back(file);
        reported_.erase(file);
        if (stamp) reported_[file] = *stamp;
    }
    lastScan_ = std::move(now);
    return settled;
}

bool isMapData(const std::filesystem::path& file) {
    return hasExtension(file,
                        {".tmx", ".tsx", ".tx", ".tmj", ".tsj", ".tj", ".json", ".ldtk", ".ldtkl", ".tiled-project"});
}

std::string summaryOf(const std::vector<fs::path>& files) {
    return files.front().native() + (files.size() > 1 ? " and " + std::to_string(files.size() - 1) + " more" : "");
}

} // namespace limner
