#include "display_impl.hpp"

namespace limner {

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
