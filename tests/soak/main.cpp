// Players come and go on two real servers and a Redis, through bad links and beside garbage. See docs/bots.md.
#include "bad_clients.hpp"
#include "command_line.hpp"
#include "native/shared_network.hpp"
#include "site.hpp"
#include "soak_player.hpp"

#include <cstdio>

namespace limner::soak {
namespace {

constexpr std::size_t playerCount = 32;
constexpr double badClientRate = 20; ///< A second.

class Soak {
public:
    explicit Soak(std::uint64_t seed) : random_(seed), badClients_(random_.bits(), eventLog_) {}

    void start() {
        const std::string port = std::to_string(redisPort_.port());
        redis_.emplace(std::vector<std::string>{"redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "",
                                                "--dir", scratch_.path("")});
        const auto isReady = [this] { return redis_->output().find("Ready to accept") != std::string::npos; };
        if (!comesTrue([&] { return isReady() || redis_->status(); }) || !isReady())
            throw std::runtime_error("redis-server did not start. Is it installed? " + redis_->output());
        for (int i = 0; i < 2; ++i)
            sites_.emplace_back(LIMNER_SERVER, "redis://127.0.0.1:" + port, random_.bits(), eventLog_);
    }

    /// It goes on for longer, if need be, until each kind of event has happened.
    void churn(int seconds) {
        const double start = tickAt_ = now();
        for (int second = 1; second <= seconds || (!eventLog_.hasAll() && second <= seconds + 60); ++second) {
            while (now() < start + second) turn();
            for (Site& site : sites_) site.sampleMemory();
            if (second % 30 == 0) std::printf("%d s of %d\n", second, seconds);
            std::fflush(stdout);
        }
        for (std::size_t i = 0; i < eventLog_.counts.size(); ++i)
            std::printf("%8d %s\n", eventLog_.counts[i], EventLog::names[i]);
        if (!eventLog_.hasAll()) throw std::runtime_error("something that it is meant to try never happened");
    }

    void finish() {
        isEnding_ = true;
        for (Site& site : sites_) site.proxy.isFlaky = false;
        if (!turnsUntil([this] { return visitors_.empty() && badClients_.empty(); }))
            throw std::runtime_error(std::to_string(visitors_.size()) + " players never got back in");
        for (Site& site : sites_) {
            std::string left;
            if (!turnsUntil([&] { return (left = site.leftovers()).empty(); }))
                throw std::runtime_error("a server has leaked:" + left);
            site.checkMemory();
        }
        for (Site& site : sites_) site.stop();
    }

    void printLogs() const {
        constexpr std::size_t tail = 2000;
        for (const Site& site : sites_) {
            const std::string log = site.log();
            std::printf("The end of a server's log:\n%s\n",
                        log.substr(log.size() - std::min(log.size(), tail)).c_str());
        }
    }

private:
    double now() const { return sharedNetwork_->now(); }
    Site& anySite() { return random_.chance(0.5) ? sites_.front() : sites_.back(); }

    template <class Condition>
    bool turnsUntil(Condition holds) {
        return comesTrue([&] {
            for (const double end = now() + 0.1; now() < end;) turn();
            return holds();
        });
    }

    void turn() {
        std::this_thread::sleep_for(std::chrono::milliseconds(4));
        for (Site& site : sites_) site.proxy.carry(site.port(), now());
        sharedNetwork_->runOnce();
        badClients_.update(now());
        const double time = now();
        for (tickAt_ = std::max(tickAt_, time - 0.1); tickAt_ <= time; tickAt_ += 1.0 / 60) tick();
    }

    void tick() {
        visitors_.remove_if([this](SoakPlayer& visitor) {
            visitor.play();
            const bool leaves = visitor.canLeave() && (isEnding_ || visitor.wantsToLeave());
            if (leaves) eventLog_.note(Event::Leave);
            return leaves;
        });
        if (isEnding_) return;
        if (visitors_.size() < playerCount)
            visitors_.emplace_back(anyWayIn(), sharedNetwork_->newNetwork(), random_.bits(), eventLog_);
        if (random_.chance(badClientRate / 60)) badClients_.add(anySite().port(), now());
    }

    net::ClientOptions anyWayIn() {
        net::ClientOptions options{.game = "arena", .server = anySite().proxy.url()};
        if (random_.chance(0.1))
            options.match = {.isPrivate = true};
        else if (random_.chance(0.5))
            options.match = {.mode = random_.chance(0.5) ? "duel" : "", .roomSize = random_.integer(2, 4)};
        else // a name serves six, so rooms keep opening and ending, and none is ever full
            options.room = std::to_string(named_++ / 6);
        return options;
    }

    Random random_;
    EventLog eventLog_;
    Scratch scratch_;
    Tcp redisPort_ = Tcp::reserve();
    std::optional<Process> redis_;
    std::unique_ptr<net::SharedNetwork> sharedNetwork_ = net::openSharedNetwork();
    std::list<Site> sites_;
    BadClients badClients_;
    std::list<SoakPlayer> visitors_;
    int named_ = 0;
    double tickAt_ = 0;
    bool isEnding_ = false;
};

} // namespace
} // namespace limner::soak

int main(int argc, char** argv) {
    limner::CommandLine line(argc, argv);
    const int seconds = line.integer("--seconds", 2, 86'400, "how long (600)").value_or(600);
    const int seed = line.integer("--seed", 0, 1'000'000'000, "of the players, faults and garbage (1)").value_or(1);
    if (const auto status = line.validate()) return *status;

    std::optional<limner::soak::Soak> soak;
    try {
        soak.emplace(seed).start();
        soak->churn(seconds);
        soak->finish();
    } catch (const std::exception& error) {
        if (soak) soak->printLogs();
        std::printf("The soak with seed %d failed: %s\n", seed, error.what());
        return 1;
    }
    std::printf("The soak with seed %d passed: every resume was whole, and nothing is left over\n", seed);
}
