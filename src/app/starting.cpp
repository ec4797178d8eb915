// What a Display settles before its World is made: the seed, the saves, and a recording or a replay.
#include "display_impl.hpp"
#include "lock.hpp"
#include "tape_files.hpp"
#include "words.hpp"

#include <cstdio>
#include <cstdlib>
#include <map>
#include <random>

namespace limner {
namespace {

/// A game that calls exit() ends none of its locals. What they must do all the same is here, by their addresses.
struct LastDuties {
    Mutex mutex;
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

const std::string& gameIdOf(const DisplayOptions& options) {
    return options.id.empty() ? options.title : options.id;
}

/// Games that have no name must not share one save.
std::string_view saveIdOf(const DisplayOptions& options) {
    return gameIdOf(options) == DisplayOptions().title ? std::string_view() : gameIdOf(options);
}

const ReplayStart* startReplay(Tape& tape, const DisplayOptions& options) try {
    return tape.play(options.replay, readRecording(options.replay), gameIdOf(options));
} catch (const Error& error) {
    tape.refuse(options.replay, error.what());
    return nullptr;
}

} // namespace

Display::Impl::Impl(const DisplayOptions& options, int argc, const char* const* argv, Saves whose)
    : commandLine(argc, argv), settings(options, commandLine), saves(saveIdOf(options)) {
    DisplayOptions& display = settings.display;
    if (!display.seed) display.seed = std::random_device()();
    if (whose == Saves::InMemory) saves.keepInMemory({});
    if (settings.showOverlay) overlay.show();

    if (!display.replay.empty()) {
        const ReplayStart* start = startReplay(tape, display);
        saves.keepInMemory(start ? start->saves : SaveValues());
        if (start) display.seed = start->seed;
    } else if (!display.record.empty()) {
        tape.record(display.record, {gameIdOf(display), *display.seed, saves.values()}, recordingAt(display.record));
    }

    const std::scoped_lock lock(lastDuties().mutex);
    lastDuties().all[this] = [this] {
        saves.flush();
        if (!ticking || !tape.playing()) return;
        tape.cutShort();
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
