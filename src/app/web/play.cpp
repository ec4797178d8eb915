// How a game starts, plays and ends in a browser. The other side is js/page/program.ts.
#include "display_impl.hpp"
#include "web/host.hpp"
#include "words.hpp"

#include <cstdlib>
#include <exception>

/// The C library's: it makes the globals, calls main() and exits.
extern "C" void _start(); // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)

namespace limner {
namespace host {

/// Asks for playFrame() at each refresh of the screen, and says that the trap which follows is no fault.
LIMNER_IMPORT(requestFrames) void requestFrames();

} // namespace host

namespace {

const std::function<void(double seconds)>* nextTurn = nullptr;

/// The page could not read an exception, so it is told in words.
template <class Work>
void guarded(const Work& work) try {
    work();
} catch (const std::exception& error) {
    printError(std::string("uncaught exception: ") + error.what());
    std::abort();
} catch (...) {
    printError("uncaught exception, which is no std::exception");
    std::abort();
}

} // namespace

extern "C" LIMNER_EXPORT(startGame) void startGame() {
    guarded(_start);
}

extern "C" LIMNER_EXPORT(playFrame) void playFrame(double seconds) {
    guarded([seconds] { (*nextTurn)(seconds); });
}

// A page must not be kept waiting, yet the game lives in main()'s locals. A trap leaves for the page as no exception
// can: nothing catches it, no destructor runs, and the stack pointer stays where it is, so later calls build on top
// of main()'s frame and of this one.
int Display::Impl::play(Display& display, const Update& update) {
    const std::function<void(double)> next = [&](double seconds) {
        if (!turn(display, seconds, update)) std::exit(finish(display));
    };
    nextTurn = &next;
    host::requestFrames();
    __builtin_trap();
}

} // namespace limner
