#include "interrupts.hpp"

#include <csignal>

namespace limner::os {
namespace {

volatile std::sig_atomic_t firstSignal = 0;
volatile std::sig_atomic_t firstCameFromTerminal = 0;
volatile std::sig_atomic_t quitRequested = 0;

void recordInterrupt(int number, siginfo_t* info, void* /*context*/) {
    if (firstSignal != 0) return;
    firstCameFromTerminal = info->si_code == SI_KERNEL;
    firstSignal = number;
}

void recordQuitRequest(int number) {
    std::signal(number, SIG_DFL);
    quitRequested = 1;
}

} // namespace

void catchInterrupts() {
    struct sigaction action{};
    action.sa_sigaction = recordInterrupt;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    for (const int number : {SIGINT, SIGTERM, SIGPIPE}) sigaction(number, &action, nullptr);
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr); // under nohup it stays ignored
}

std::optional<Interrupt> pendingInterrupt() {
    using enum Interrupt::Kind;
    if (firstSignal == 0) return std::nullopt;
    return Interrupt{firstSignal != SIGINT ? Other : firstCameFromTerminal != 0 ? CtrlC : Sigint, 128 + firstSignal};
}

QuitRequest::QuitRequest() {
    quitRequested = 0;
    for (const int number : {SIGINT, SIGTERM})
        if (const auto old = std::signal(number, recordQuitRequest); old != SIG_DFL) std::signal(number, old);
}

QuitRequest::~QuitRequest() {
    for (const int number : {SIGINT, SIGTERM})
        if (const auto old = std::signal(number, SIG_DFL); old != recordQuitRequest) std::signal(number, old);
}

bool QuitRequest::arrived() {
    return quitRequested != 0;
}

struct InterruptGuard::Saved {
    sigset_t mask;
};

InterruptGuard::InterruptGuard() : saved_(std::make_unique<Saved>()) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &saved_->mask);
}

InterruptGuard::~InterruptGuard() {
    pthread_sigmask(SIG_SETMASK, &saved_->mask, nullptr);
}

} // namespace limner::os
