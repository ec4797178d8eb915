#include "poller.hpp"

#include <sys/epoll.h>
#include <unistd.h>

#include <cerrno>

namespace limner::os {

struct Poller::Impl {
    int epoll = -1;
    std::size_t watched = 0;
    std::vector<epoll_event> ready;
    std::vector<Event> events;

    // With level triggering, the kernel would check each ready socket a second time in the next poll.
    bool watch(int operation, int socket, void* owner) const {
        epoll_event wanted{.events = EPOLLIN | EPOLLRDHUP | EPOLLET, .data = {.ptr = owner}};
        return epoll_ctl(epoll, operation, socket, &wanted) == 0;
    }
};

Poller::Poller() : impl_(std::make_unique<Impl>()) {
    impl_->epoll = epoll_create1(EPOLL_CLOEXEC);
    if (impl_->epoll < 0) throw std::system_error(errno, std::generic_category(), "cannot watch sockets");
}

Poller::~Poller() {
    close(impl_->epoll);
}

bool Poller::add(TcpSocket::Handle socket, void* owner) {
    const bool added = impl_->watch(EPOLL_CTL_ADD, socket, owner);
    if (added) ++impl_->watched;
    return added;
}

void Poller::rearm(TcpSocket::Handle socket, void* owner) {
    impl_->watch(EPOLL_CTL_MOD, socket, owner);
}

void Poller::remove(TcpSocket::Handle socket) {
    if (epoll_ctl(impl_->epoll, EPOLL_CTL_DEL, socket, nullptr) == 0) --impl_->watched;
}

std::span<const Poller::Event> Poller::poll() {
    auto& [epoll, watched, ready, events] = *impl_;
    ready.resize(watched + 1);
    const int count = epoll_wait(epoll, ready.data(), static_cast<int>(ready.size()), 0);
    events.clear();
    for (int i = 0; i < count; ++i) events.push_back({ready[i].data.ptr, ready[i].events != EPOLLIN});
    return events;
}

} // namespace limner::os
