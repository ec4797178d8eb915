#include "interrupt.hpp"

#include <csignal>

namespace limner {
namespace {

volatile std::sig_atomic_t notedSignal = 0;
volatile std::sig_atomic_t notedByKey = 0;

void noteSignal(int number, siginfo_t* about, void* /*context*/) {
    if (notedSignal != 0) return;
    notedByKey = number == SIGINT && about->si_code == SI_KERNEL;
    notedSignal = number;
}

} // namespace

void noteInterrupts() {
    struct sigaction action{};
    action.sa_sigaction = noteSignal;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    for (const int number : {SIGINT, SIGTERM, SIGPIPE}) sigaction(number, &action, nullptr);
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr); // but for under nohup
}

std::optional<Interrupt> pendingInterrupt() {
    return notedSignal == 0 ? std::nullopt : std::optional(Interrupt{notedSignal, notedByKey != 0});
}

void heedInterrupt() {
    if (const auto interrupt = pendingInterrupt()) throw Interrupt(*interrupt);
}

} // namespace limner
