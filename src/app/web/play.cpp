// How a game starts, plays and ends in a browser. The other side is js/page/program.ts.
#include "report_printer.hpp"
#include "run.hpp"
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

} // namespace host

namespace {

GameRun* running = nullptr;

} // namespace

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
    if (!running->nextFrame(seconds)) std::exit(running->finish());
}

// A page must not be kept waiting, yet the game lives in main()'s locals. A trap leaves for the page as no exception
// can: nothing catches it, no destructor runs, and the stack pointer stays where it is, so later calls build on top
// of main()'s frame and of this one.
int GameRun::play() {
    running = this;
    host::requestFrames();
    __builtin_trap();
}

} // namespace limner
