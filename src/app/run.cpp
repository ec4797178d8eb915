#include "run.hpp"

#include "live_files.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

namespace limner {

bool GameRun::nextFrame(double seconds) {
    const Settings& settings = parts_.settings;
    return display_.frame(settings.isUnpaced() ? display_.deltaTime() : seconds, update_) &&
           (!settings.frames || ++frames_ < *settings.frames);
}

int GameRun::finish() {
    const ReplayController& replays = parts_.loop.replays;
    parts_.loop.flush();
    if (parts_.restarting) return restartStatus;
    if (parts_.failed || !parts_.presenter.isOpen()) return 1;
    if (replays.finished() && !replays.failed()) printError(replays.progress() + ", each as it was recorded");
    if (const auto& screenshot = parts_.settings.screenshot) {
        const std::string refusal = screenshotRefusal(*screenshot); // it may be the recording by now
        if (!refusal.empty()) report(refusal);
        if (!refusal.empty() || !display_.screenshot(*screenshot)) return 1;
    }
    return replays.failed() ? 1 : 0;
}

int Display::run(const Update& update) {
    noteGameStart();
    if (DisplayParts::readClientFlags) DisplayParts::readClientFlags(*this);
    if (const auto status = parts_->commandLine.validate()) return *status;

    parts_->loop.stopped = false;
    GameRun run(*this, update);
    if (!run.nextFrame(deltaTime())) return run.finish();
    parts_->pacer = {}; // opening the window took no game time
    return run.play();
}

} // namespace limner
