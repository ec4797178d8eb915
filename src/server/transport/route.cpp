#include "transport/route.hpp"

namespace limner::net {

void Route::wake() {
    if (!std::exchange(awake_, true)) await(Clock::now());
}

void Route::stop() {
    stopped_ = true;
    alarm_.cancel();
    due_.clear();
}

void Route::await(Clock::time_point time) {
    alarm_.expires_at(time);
    alarm_.async_wait([this](ErrorCode) {
        if (!stopped_) tick();
    });
}

void Route::tick() {
    service.advance(serverTime());
    for (const auto& peer : due_) peer->flush();
    due_.clear();

    awake_ = service.busy();
    // A late tick does not move the next, but those that were missed are not made up.
    if (awake_) await(std::max(alarm_.expiry() + lasting(1 / terms.advanceRate), Clock::now()));
}

} // namespace limner::net
