// How a game starts, plays and ends on the desktop.
#include "environment.hpp"
#include "report_printer.hpp"
#include "run.hpp"

#include <atomic>
#include <cstdlib>

namespace limner {
namespace {

std::atomic<bool> hasStarted = false;
[[maybe_unused]] const bool handlesOutOfMemory = (exitWhenOutOfMemory(), true);

} // namespace

void expectGameStart(const char* program) {
    if (!os::isMainArgument(program)) return; // a test made these arguments up
    os::onExit([](int status) {
        if (status == 0 && !hasStarted) exitWithError("the game never started: it ended without calling run()");
    });
}

void noteGameStart() {
    hasStarted = true;
}

int GameRun::play() {
    const auto frameRate = [this] {
        const Window* window = parts_.presenter.window();
        if (!window) return 1 / display_.deltaTime();
        // A little fast under GL, so that vsync sets the pace wherever it works.
        return window->refreshRate() * (display_.renderer() == Renderer::Gl && display_.vsync() ? 1.05 : 1);
    };
    while (nextFrame(parts_.settings.isUnpaced() ? 0 : parts_.pacer.wait(frameRate()))) parts_.followsLastFrame = true;
    return finish();
}

} // namespace limner
