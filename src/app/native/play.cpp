// How a game starts, plays and ends on the desktop.
#include "display_impl.hpp"
#include "report_printer.hpp"

#include <atomic>
#include <cerrno>
#include <cstdlib>

namespace limner {
namespace {

std::atomic<bool> hasStarted = false;
[[maybe_unused]] const bool handlesOutOfMemory = (exitWhenOutOfMemory(), true);

} // namespace

void Display::Impl::expectStart(const char* program) {
    if (program != program_invocation_name) return; // a test made these arguments up
    const auto check = [](int status, void* /*data*/) {
        if (status == 0 && !hasStarted) exitWithError("the game never started: it ended without calling run()");
    };
    on_exit(check, nullptr); // unlike atexit(), it is told the status
}

void Display::Impl::noteStart() {
    hasStarted = true;
}

int Display::Impl::play(Display& display, const Update& update) {
    const auto frameRate = [&] {
        if (!window()) return 1 / display.deltaTime();
        // A little fast under GL, so that vsync sets the pace wherever it works.
        return window()->refreshRate() * (screen->renderer() == Renderer::Gl ? 1.05 : 1);
    };
    for (bool playing = true; playing;) playing = turn(display, hurries() ? 0 : pacer.wait(frameRate()), update);
    return finish(display);
}

} // namespace limner
