#include "match/matchmaker.hpp"

#include "log.hpp"
#include "match/broker.hpp"
#include "match/redis_directory.hpp"
#include "match/rules.hpp"
#include "match/secrets.hpp"

#include <atomic>
#include <condition_variable>
#include <thread>
#include <utility>

namespace limner::net {
namespace matching {

struct MatchCall {
    MatchRequest request;
    Requester requester;
    std::function<void(MatchAnswer)> answer;
};

struct ListCall {
    std::string game;
    std::function<void(RoomsAnswer)> answer;
};

/// Work from other threads for the matchmaker's thread. Tickets use it too, so it may outlive the matchmaker.
class Inbox {
public:
    struct Contents {
        std::vector<MatchCall> matches;
        std::vector<ListCall> lists;
        bool stopping = false;
    };

    /// Applies `change` to the contents, and then wakes the thread.
    template <class Change>
    void leave(Change change) {
        const std::scoped_lock lock(mutex_);
        change(contents_);
        rung_ = true;
        bell_.notify_one();
    }
    void ring() {
        leave([](Contents&) {});
    }
    Contents take(double patience) {
        std::unique_lock lock(mutex_);
        if (patience > 0) bell_.wait_for(lock, std::chrono::duration<double>(patience), [&] { return rung_; });
        rung_ = false;
        return std::exchange(contents_, {});
    }

private:
    std::mutex mutex_;
    std::condition_variable bell_;
    Contents contents_;
    bool rung_ = false;
};

} // namespace matching

using matching::Inbox;
using matching::ListCall;
using matching::MatchCall;

struct Matchmaker::Impl {
    Impl(MatchmakerOptions options, Log& log)
        : seating(std::make_shared<matching::Seating>([inbox = inbox] { inbox->ring(); }, options.addressShare)),
          lists(4 * options.addressShare, 200 * options.addressShare),
          redis(options.redis.empty()
                    ? nullptr
                    : std::make_unique<matching::RedisDirectory>(matching::RedisAddress::parse(options.redis), id,
                                                                 [this] { inbox->ring(); })),
          broker(id, std::move(options), redis.get(), *seating, [&log](const std::string& line) { log.write(line); }) {}

    void run() {
        for (double patience = broker.advance(serverTime());;) {
            directoryUp = broker.isDirectoryUp();
            Inbox::Contents calls = inbox->take(patience);
            for (MatchCall& call : calls.matches)
                broker.match(std::move(call.request), std::move(call.requester), std::move(call.answer), serverTime());
            std::map<std::string, RoomsAnswer> read; // those who ask together share one reading
            for (const ListCall& call : calls.lists) {
                if (!read.contains(call.game)) read[call.game] = broker.list(call.game, serverTime());
                call.answer(read[call.game]);
            }
            if (calls.stopping) return broker.stop();
            patience = broker.advance(serverTime());
        }
    }

    bool mayList(const std::string& address) {
        const std::scoped_lock lock(listsMutex);
        return matching::isLocal(address) || lists.of(address, serverTime()).spend(1, serverTime());
    }

    /// Takes the call, unless too many are waiting.
    template <class ApiCall>
    bool offer(std::vector<ApiCall> Inbox::Contents::* pile, ApiCall& call) {
        bool taken = false;
        inbox->leave([&](Inbox::Contents& contents) {
            taken = (contents.*pile).size() < matching::maxWaiting;
            if (taken) (contents.*pile).push_back(std::move(call));
        });
        return taken;
    }

    const std::string id = matching::randomName(16);
    const std::shared_ptr<Inbox> inbox = std::make_shared<Inbox>();
    const std::shared_ptr<matching::Seating> seating;
    std::mutex listsMutex;
    matching::AddressBuckets lists;
    const std::unique_ptr<matching::RedisDirectory> redis;
    matching::Broker broker;
    std::atomic<std::uint64_t> matched = 0;
    std::atomic<std::uint64_t> refused = 0;
    std::atomic<bool> directoryUp = !redis; // until the first announcement
    std::thread thread{[this] { run(); }};
};

Matchmaker::Matchmaker(MatchmakerOptions options, Log& log) : impl_(std::make_unique<Impl>(std::move(options), log)) {}

Matchmaker::~Matchmaker() {
    impl_->inbox->leave([](Inbox::Contents& contents) { contents.stopping = true; });
    impl_->thread.join();
}

void Matchmaker::match(MatchRequest request, Requester requester, std::function<void(MatchAnswer)> answer) {
    MatchCall call{std::move(request), std::move(requester),
                   [impl = impl_.get(), answer = std::move(answer)](MatchAnswer given) {
                       ++(given.status == 200 ? impl->matched : impl->refused);
                       answer(std::move(given));
                   }};
    if (!impl_->offer(&Inbox::Contents::matches, call)) call.answer({503, "too many are waiting for a room"});
}

void Matchmaker::list(std::string game, const std::string& address, std::function<void(RoomsAnswer)> answer) {
    if (!impl_->mayList(address)) return answer({429, "this address has asked for the list of rooms too often"});
    ListCall call{std::move(game), std::move(answer)};
    if (!impl_->offer(&Inbox::Contents::lists, call)) call.answer({503, "too many are waiting for the list of rooms"});
}

std::shared_ptr<Ticket> Matchmaker::redeem(std::string_view room, std::string_view seat) {
    return impl_->seating->redeem(room, seat, serverTime());
}

void Matchmaker::drain() {
    impl_->seating->drain();
}

Matchmaker::Stats Matchmaker::stats() const {
    return {impl_->matched, impl_->refused, impl_->seating->rooms(), impl_->seating->heldSeats(), impl_->directoryUp};
}

} // namespace limner::net
