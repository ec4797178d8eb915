#include "crowd.hpp"

#include "bot.hpp"
#include "native/switchboard.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <thread>

namespace limner::bots {
namespace {

/// No more than this are on their way in at once, so a server that is slow to take them is given time.
constexpr std::size_t mostJoining = 32;
/// Seconds without a bot getting in, after which the rest are given up.
constexpr double patience = 15;
/// To wake for each packet would cost the bots, and a server on the same machine, more than the packets do.
constexpr std::chrono::microseconds nap{500};

double cpuSeconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

class Crowd {
public:
    Findings findings;

    explicit Crowd(const Plan& plan) : plan_(plan), random_(plan.seed), bots_(plan.count) {
        findings.count = plan.count;
    }

    void gather() {
        double movedAt = now();
        double nextAt = now();
        while (called_ < bots_.size() || !joining_.empty()) {
            const std::size_t most = findings.joined == 0 ? 1 : mostJoining;
            nextAt = std::max(nextAt, now() - 1.0 / net::snapshotRate);
            for (; called_ < bots_.size() && joining_.size() < most && nextAt <= now(); nextAt += 1.0 / plan_.joinRate)
                call();
            turn();
            if (findings.joined == 0 && !joining_.empty() && !bots_.front()->problem().empty()) return giveUp();
            if (std::erase_if(joining_, [this](std::size_t index) { return settle(index); }) > 0) movedAt = now();
            if (now() - movedAt > patience) return giveUp();
            if (isTimeToTell()) std::fprintf(stderr, "Joining: %d of %d\n", findings.joined, plan_.count);
        }
    }

    void measure() {
        std::fprintf(stderr, "Measuring %d bots for %d s\n", findings.playing, plan_.seconds);
        findings.measures = {};
        const double cpuBefore = cpuSeconds();
        const double start = toldAt_ = now();
        while (findings.seconds < plan_.seconds) {
            if (isTimeToTell())
                std::fprintf(stderr, "%.0f s: %d playing, round trip p99 %.1f ms\n", findings.seconds, findings.playing,
                             findings.measures.roundTrip.percentile(0.99));
            turn();
            findings.seconds = now() - start;
        }
        findings.cpuSeconds = cpuSeconds() - cpuBefore;
    }

private:
    double now() const { return switchboard_->now(); }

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
        bots_[index] =
            std::make_unique<Bot>(std::move(options), switchboard_->extension(), random_.bits(), plan_.fires, findings);
        joining_.push_back(index);
    }

    /// False while it is still on its way in.
    bool settle(std::size_t index) {
        if (bots_[index]->isWaiting()) return false;
        if (!bots_[index]->hasJoined()) dismiss(index);
        return true;
    }

    void dismiss(std::size_t index) {
        std::string cause = bots_[index]->problem();
        if (cause.empty()) cause = "the server does not answer";
        if (findings.refused.empty()) findings.firstRefusal = cause;
        ++findings.refused[cause];
        bots_[index].reset();
    }

    void giveUp() {
        for (const std::size_t index : joining_) dismiss(index);
        if (called_ < bots_.size())
            findings.refused["not tried, since those before were not let in"] = int(bots_.size() - called_);
    }

    /// Each bot has its own moment in the period between two updates, so the server gets an even stream.
    void turn() {
        switchboard_->turn();
        constexpr double period = 1.0 / net::snapshotRate;
        const double time = now();
        for (int played = 0; dueAt_ <= time; ++played) {
            if (played == 256) return; // so that what has come is read even while they are behind
            if (Bot* bot = bots_[next_].get()) {
                findings.measures.lateness.add(time - dueAt_);
                bot->play();
            }
            next_ = (next_ + 1) % bots_.size();
            // What a stall has cost is not made up in a burst.
            dueAt_ = std::max(dueAt_, time - 2 * period) + period / plan_.count;
        }
        std::this_thread::sleep_for(nap);
    }

    const Plan& plan_;
    Random random_;
    std::unique_ptr<net::Switchboard> switchboard_ = net::openSwitchboard();
    std::vector<std::unique_ptr<Bot>> bots_; // null until it is called, and once it is refused
    std::size_t called_ = 0;
    std::vector<std::size_t> joining_;
    std::size_t next_ = 0;
    double dueAt_ = now();
    double toldAt_ = now();
};

} // namespace

void runCrowd(const Plan& plan, const std::function<void(const Findings&)>& finished) {
    Crowd crowd(plan);
    crowd.gather();
    if (crowd.findings.joined > 0) crowd.measure();
    finished(crowd.findings);
}

} // namespace limner::bots
