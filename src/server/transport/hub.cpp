#include "transport/hub.hpp"

#include "transport/http_peer.hpp"
#include "transport/peer.hpp"
#include "transport/route.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>

namespace limner::net {

void Hub::run() {
    auto waiting = asio::make_work_guard(context);
    context.run();
    waiting.reset();

    dropVisitors();
    for (const auto& route : routes) route->stop();
    context.restart();
    context.run_for(lasting(commons.limits.stopping));

    dropVisitors();
    context.restart();
    context.run();
}

void Hub::stop() {
    asio::post(context, [this] {
        if (!stopping_.exchange(true)) context.stop();
    });
}

void Hub::welcome(TcpStream stream, std::optional<Refusal> refusal) {
    asio::post(context, [this, refusal, stream = std::move(stream)]() mutable {
        tally.accepted.add(1);
        if (!stopping_) startHttp(*this, std::move(stream), refusal);
    });
}

void Hub::postpone(AccountPtr account, std::function<void()> work) {
    postponed_.emplace_back(std::move(account), std::move(work));
    if (postponed_.size() == 1) awaitPostponed();
}

void Hub::awaitPostponed() {
    postponedAlarm_.expires_after(lasting(0.005));
    postponedAlarm_.async_wait([this](ErrorCode cancelled) {
        if (cancelled) return;
        const double now = serverTime();
        auto waiting = std::exchange(postponed_, {});
        waiting.remove_if([now](const auto& each) {
            if (each.first->httpTime.isOverspent(now)) return false;
            each.second();
            return true;
        });
        postponed_.splice(postponed_.begin(), waiting);
        if (!postponed_.empty()) awaitPostponed();
    });
}

bool Hub::isCrowded() const {
    const std::size_t most = commons.limits.visitors;
    return commons.visitors >= most && visitors.size() * commons.threads >= most;
}

void Hub::refused(Refusal cause, const IpAddress& address, std::string_view reason) {
    const auto index = static_cast<std::size_t>(cause);
    tally.refusals[index].add(1);
    commons.log.write(Log::Level::Info, "refused",
                      {{"cause", refusalNames[index]}, {"address", address.text()}, {"message", reason}});
}

void Hub::dropVisitors() {
    postponed_.clear();
    while (!visitors.empty()) visitors.front()->drop();
}

} // namespace limner::net
