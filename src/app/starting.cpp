// What a Display settles before its World is made: the seed, the saves, and a recording or a replay.
#include "display_impl.hpp"
#include "replay_storage.hpp"
#include "strings.hpp"
#include <mutex>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <random>

namespace limner {

/// limner_game() replaces this with one that gives the id in the project's `.limner-id`.
[[gnu::weak]] const char* projectId() { // NOLINT(misc-use-internal-linkage)
    return "";
}

namespace {

/// A game that calls exit() ends none of its locals. What they must do all the same is here, by their addresses.
struct LastDuties {
    std::recursive_mutex mutex;
    std::map<const void*, std::function<void()>> all;
};

LastDuties& lastDuties() {
    static LastDuties& duties = []() -> LastDuties& {
        std::atexit([] {
            const std::scoped_lock lock(lastDuties().mutex);
            for (const auto& [owner, duty] : lastDuties().all) duty();
        });
        return *new LastDuties; // never ended, since a Display may be a static too
    }();
    return duties;
}

/// A replay must play on any system and from any folder, so it does not go by where the game is.
const std::string& gameIdOf(const DisplayOptions& options) {
    return options.id.empty() ? options.title : options.id;
}

SaveId saveIdOf(const DisplayOptions& options) {
    if (!options.id.empty()) return {options.id};
    return SaveId::byDefault(projectId(), options.title == DisplayOptions().title ? "" : options.title);
}

const ReplayStart* startReplay(ReplayController& tape, const DisplayOptions& options) try {
    return tape.play(options.replay, readRecording(options.replay), gameIdOf(options));
} catch (const Error& error) {
    tape.failToOpen(options.replay, error.what());
    return nullptr;
}

} // namespace

Display::Impl::Impl(const DisplayOptions& options, int argc, const char* const* argv, Saves whose)
    : commandLine(argc, argv), settings(options, commandLine), saves(saveIdOf(options)) {
    DisplayOptions& display = settings.display;
    if (!display.seed) display.seed = std::random_device()();
    if (whose == Saves::InMemory) saves.keepInMemory({});
    if (settings.isCheck) expectStart(argv[0]);
    if (settings.showOverlay) overlay.show();

    if (!display.replay.empty()) {
        const ReplayStart* start = startReplay(tape, display);
        saves.keepInMemory(start ? start->saves : SaveValues());
        if (start) display.seed = start->seed;
    } else if (!display.record.empty()) {
        saves.ignoreOtherWindows();
        tape.record(display.record, {gameIdOf(display), *display.seed, saves.values()}, recordingAt(display.record));
    }

    const std::scoped_lock lock(lastDuties().mutex);
    lastDuties().all[this] = [this] {
        saves.flush();
        if (!ticking || !tape.playing()) return;
        tape.endEarly();
        if (!tape.failed()) return;
        std::fflush(nullptr);
        std::_Exit(1); // whatever status the game gave
    };
}

Display::Impl::~Impl() {
    const std::scoped_lock lock(lastDuties().mutex);
    lastDuties().all.erase(this);
}

} // namespace limner
