#include "transport/worker.hpp"

#include "transport/http_peer.hpp"
#include "transport/peer.hpp"
#include "transport/route.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>

namespace limner::net {

void Worker::run() {
    auto waiting = asio::make_work_guard(context);
    context.run();
    waiting.reset();

    dropHttpConnections();
    for (const auto& route : routes) route->stop();
    context.restart();
    context.run_for(toDuration(server.limits.stopping));

    dropHttpConnections();
    context.restart();
    context.run();
}

void Worker::stop() {
    asio::post(context, [this] {
        if (stopping_) return;
        for (const auto& route : routes) route->finish();
        stopping_ = true;
        context.stop();
    });
}

void Worker::addConnection(TcpStream stream, std::optional<Refusal> refusal) {
    asio::post(context, [this, refusal, stream = std::move(stream)]() mutable {
        counters.accepted.add(1);
        if (!stopping_) startHttp(*this, std::move(stream), refusal);
    });
}

void Worker::postpone(AccountPtr account, std::function<void()> work) {
    postponed_.emplace_back(std::move(account), std::move(work));
    if (postponed_.size() == 1) awaitPostponed();
}

void Worker::awaitPostponed() {
    postponedTimer_.expires_after(toDuration(0.005));
    postponedTimer_.async_wait([this](ErrorCode cancelled) {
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

bool Worker::isCrowded() const {
    const std::size_t most = server.limits.httpConnections;
    return server.httpConnections >= most && httpConnections.size() * server.threads >= most;
}

void Worker::refused(Refusal cause, const IpAddress& address, std::string_view reason) {
    const auto index = static_cast<std::size_t>(cause);
    counters.refusals[index].add(1);
    server.log.write(Log::Level::Info, "refused",
                     {{"cause", refusalNames[index]}, {"address", address.text()}, {"message", reason}});
}

void Worker::dropHttpConnections() {
    postponed_.clear();
    while (!httpConnections.empty()) httpConnections.front()->drop();
}

} // namespace limner::net
