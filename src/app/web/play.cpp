// How a game starts, plays and ends in a browser. The other side is js/page/program.ts.
#include "display_impl.hpp"
#include "report_printer.hpp"
#include "strings.hpp"
#include "web/host.hpp"

#include <cstdlib>
#include <exception>

namespace limner {
namespace host {

/// Asks for playFrame() at each refresh of the screen, and says that the trap which follows is no fault.
LIMNER_IMPORT(requestFrames) void requestFrames();
/// Calls the export that the page wants guardCall() for.
LIMNER_IMPORT(makeCall) void makeCall();
/// Unlike limner::printError(), it allocates nothing.
LIMNER_IMPORT(printError) void printError(const char* text, std::size_t size);
LIMNER_IMPORT_FROM(env, getentropy) int fillRandomly(void* buffer, std::size_t length);

} // namespace host

namespace {

const std::function<void(double seconds)>* nextTurn = nullptr;

} // namespace

/// What std::random_device reads. Emscripten 3.1.69's own aborts.
extern "C" int getentropy(void* buffer, std::size_t length) {
    return host::fillRandomly(buffer, length);
}

/// The page cannot read an exception, so it makes each call through this, which puts one into words.
extern "C" LIMNER_EXPORT(guardCall) void guardCall() {
    try {
        return host::makeCall();
    } catch (const std::bad_alloc&) {
        host::printError(outOfMemory, std::string_view(outOfMemory).size());
    } catch (const std::exception& error) {
        printError(std::string("uncaught exception: ") + error.what());
    } catch (...) {
        printError("uncaught exception, which is no std::exception");
    }
    std::_Exit(EXIT_FAILURE);
}

LIMNER_EXPORT(playFrame) void playFrame(double seconds) {
    (*nextTurn)(seconds);
}

// A page has no exit status for anybody to check.
void Display::Impl::expectStart(const char* /*program*/) {}
void Display::Impl::noteStart() {}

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
