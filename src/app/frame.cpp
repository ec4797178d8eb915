#include "display_parts.hpp"
#include "live_files.hpp"
#include "strings.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <utility>

namespace limner {

bool Display::frame(double seconds, const Update& update) {
    DisplayParts& self = *parts_;
    Loop& loop = self.loop;
    if (internals().ticking > 0) {
        report("run() and frame() do nothing from inside a tick");
        return false;
    }
    if (!std::exchange(self.followsLastFrame, false) || filesAreLive()) internals().noteWrites();
    if (self.ended()) return false;

    try {
        noteGameStart();
        if (!self.presenter.isOpen()) self.presenter.open(*this);
        if (!self.presenter.poll(*this, loop)) {
            loop.stopped = true;
            if (self.settings.display.headless) loop.replays.endEarly(); // a signal must not make a check pass
        }
        self.restarting = filesAreLive() && !reloadChangedFiles();
        if (!self.restarting) loop.advance(*this, seconds, update);
        if (!self.presenter.window() && loop.replays.playing()) return !self.ended(); // picture() paints if it must

        self.presenter.present(*this, loop);
        self.pacer.countFrame();
    } catch (const Error& error) {
        report(std::string("cannot show the game: ") + error.what());
        self.failed = true;
    }
    return !self.ended();
}

void Display::stop() {
    parts_->loop.stopped = true;
}

} // namespace limner
