#include "loop.hpp"

#include "game_time.hpp"
#include "report_printer.hpp"
#include "world_state.hpp"

namespace limner {
namespace {

using Seconds = std::chrono::duration<double>;

} // namespace

void Loop::input(World& world, const InputEvent& event) {
    if (!overlayTakes(event)) replays.input(world, event);
}

int Loop::beginFrame(const World& world, double seconds) {
    frame_ = {.seconds = seconds};
    frameBegan_ = Clock::now();
    saves.beginFrame();
    return ticksDue_ = overlay.paused() ? overlay.takeSteps() : clock_.advance(seconds, world.deltaTime());
}

void Loop::tick(World& world, const Update& update) {
    if (beforeTick) beforeTick();
    if (cover) return;
    const Clock::time_point began = Clock::now();
    replays.beforeTick(world);
    ticking_ = true;
    world.internals().observer = ticksDue_ == 1 ? observer : nullptr;
    if (ticksDue_ > 0) --ticksDue_;
    world.step(update);
    world.internals().observer = nullptr;
    ticking_ = false;
    if (GameTime::onTick) GameTime::onTick();
    replays.afterTick(world, stopped);
    frame_.tickSeconds += Seconds(Clock::now() - began).count();
}

void Loop::endTicks() {
    saves.commit();
    reportSkipped();
}

void Loop::advance(World& world, double seconds, const Update& update) {
    for (int due = beginFrame(world, seconds); due > 0 && !ended(); --due) tick(world, update);
    endTicks();
}

void Loop::endFrame(std::size_t quads, int drawCalls, std::string_view renderer) {
    const double drawSeconds = Seconds(Clock::now() - frameBegan_).count() - frame_.tickSeconds;
    overlay.addFrame({frame_.seconds, frame_.tickSeconds, drawSeconds, quads, drawCalls, renderer});
}

const Canvas& Loop::drawOverlay(const World& world, double scale, double shownProgress) {
    return overlay.draw(world, {scale, shownProgress}, status + replays.progress());
}

void Loop::flush() {
    saves.flush();
    replays.flush();
    reportSkipped(true);
}

} // namespace limner
