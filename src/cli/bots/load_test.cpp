#include "load_test.hpp"

#include "bot.hpp"
#include "native/shared_network.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <thread>

namespace limner::bots {
namespace {

/// At most this many bots are joining at once, so a slow server is not overwhelmed.
constexpr std::size_t maxJoining = 32;
/// If no bot joins for this many seconds, the rest are given up.
constexpr double joinTimeout = 15;
/// Sleeping between polls is cheaper than waking for each packet, both here and for a server on the same machine.
constexpr std::chrono::microseconds pollInterval{500};

double cpuSeconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

class LoadTest {
public:
    Report report;

    explicit LoadTest(const LoadTestOptions& plan) : plan_(plan), random_(plan.seed), bots_(plan.count) {
        report.count = plan.count;
    }

    void gather() {
        double movedAt = now();
        double nextAt = now();
        while (called_ < bots_.size() || !joining_.empty()) {
            const std::size_t most = report.joined == 0 ? 1 : maxJoining;
            nextAt = std::max(nextAt, now() - 1.0 / net::snapshotRate);
            for (; called_ < bots_.size() && joining_.size() < most && nextAt <= now(); nextAt += 1.0 / plan_.joinRate)
                call();
            runOnce();
            if (report.joined == 0 && !joining_.empty() && !bots_.front()->problem().empty()) return giveUp();
            if (std::erase_if(joining_, [this](std::size_t index) { return settle(index); }) > 0) movedAt = now();
            if (now() - movedAt > joinTimeout) return giveUp();
            if (isTimeToTell()) std::fprintf(stderr, "Joining: %d of %d\n", report.joined, plan_.count);
        }
    }

    void measure() {
        std::fprintf(stderr, "Measuring %d bots for %d s\n", report.playing, plan_.seconds);
        report.measurements = {};
        const double cpuBefore = cpuSeconds();
        const double start = toldAt_ = now();
        while (report.seconds < plan_.seconds) {
            if (isTimeToTell())
                std::fprintf(stderr, "%.0f s: %d playing, round trip p99 %.1f ms\n", report.seconds, report.playing,
                             report.measurements.roundTrip.percentile(0.99));
            runOnce();
            report.seconds = now() - start;
        }
        report.cpuSeconds = cpuSeconds() - cpuBefore;
    }

private:
    double now() const { return sharedNetwork_->now(); }

    bool isTimeToTell() {
        if (now() < toldAt_ + 1) return false;
        toldAt_ = now();
        return true;
    }

    void call() {
        const std::size_t index = called_++;
        net::ClientOptions options = plan_.client;
        options.name = std::string("Bot ").append(std::to_string(index + 1));
        if (plan_.namedRoomSize > 0) options.room.append("-").append(std::to_string(index / plan_.namedRoomSize + 1));
        bots_[index] = std::make_unique<Bot>(std::move(options), sharedNetwork_->newNetwork(), random_.bits(),
                                             plan_.fires, report);
        joining_.push_back(index);
    }

    /// Returns false while that bot is still joining.
    bool settle(std::size_t index) {
        if (bots_[index]->isWaiting()) return false;
        if (!bots_[index]->hasJoined()) dismiss(index);
        return true;
    }

    void dismiss(std::size_t index) {
        std::string cause = bots_[index]->problem();
        if (cause.empty()) cause = "the server does not answer";
        if (report.refused.empty()) report.firstRefusal = cause;
        ++report.refused[cause];
        bots_[index].reset();
    }

    void giveUp() {
        for (const std::size_t index : joining_) dismiss(index);
        if (called_ < bots_.size())
            report.refused["not tried, since those before were not let in"] = int(bots_.size() - called_);
    }

    /// Each bot has its own moment in the period between two updates, so the server gets an even stream.
    void runOnce() {
        sharedNetwork_->runOnce();
        constexpr double period = 1.0 / net::snapshotRate;
        const double time = now();
        for (int played = 0; dueAt_ <= time; ++played) {
            if (played == 256) return; // so that incoming packets are read even while the bots are behind
            if (Bot* bot = bots_[next_].get()) {
                report.measurements.lateness.add(time - dueAt_);
                bot->play();
            }
            next_ = (next_ + 1) % bots_.size();
            // The updates missed in a stall are not sent later in a burst.
            dueAt_ = std::max(dueAt_, time - 2 * period) + period / plan_.count;
        }
        std::this_thread::sleep_for(pollInterval);
    }

    const LoadTestOptions& plan_;
    Random random_;
    std::unique_ptr<net::SharedNetwork> sharedNetwork_ = net::openSharedNetwork();
    std::vector<std::unique_ptr<Bot>> bots_; // null before the bot starts, and after it is refused
    std::size_t called_ = 0;
    std::vector<std::size_t> joining_;
    std::size_t next_ = 0;
    double dueAt_ = now();
    double toldAt_ = now();
};

} // namespace

void runLoadTest(const LoadTestOptions& plan, const std::function<void(const Report&)>& finished) {
    LoadTest crowd(plan);
    crowd.gather();
    if (crowd.report.joined > 0) crowd.measure();
    finished(crowd.report);
}

} // namespace limner::bots
