// What a Loop settles before its World is made: the seed, the saves, and a recording or a replay.

#include "loop.hpp"

#include "live_files.hpp"
#include "replay_storage.hpp"
#include "strings.hpp"
#include <mutex>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <random>

namespace limner {

/// limner_game() replaces this with one that gives the id in the project's `.limner-id`.
[[gnu::weak]] const char* projectId() {
    return "";
}

namespace {

/// A game that calls exit() destroys none of its locals, so each Loop leaves here what it must still do.
struct ExitHandlers {
    std::recursive_mutex mutex;
    std::map<const void*, std::function<void()>> all;
};

ExitHandlers& exitHandlers() {
    static ExitHandlers& handlers = []() -> ExitHandlers& {
        std::atexit([] {
            const std::scoped_lock lock(exitHandlers().mutex);
            for (const auto& [owner, handler] : exitHandlers().all) handler();
        });
        return *new ExitHandlers; // never ended, since a Display may be a static too
    }();
    return handlers;
}

SaveId saveIdOf(const DisplayOptions& options) {
    if (!options.id.empty()) return {options.id};
    return SaveId::byDefault(projectId(), options.title == DisplayOptions().title ? "" : options.title);
}

const ReplayStart* startReplay(ReplayController& replays, const DisplayOptions& options) try {
    return replays.play(options.replay, readRecording(options.replay), replayNameOf(options));
} catch (const Error& error) {
    replays.failToOpen(options.replay, error.what());
    return nullptr;
}

} // namespace

const std::string& replayNameOf(const DisplayOptions& options) {
    return options.id.empty() ? options.title : options.id;
}

Loop::Loop(const DisplayOptions& options, Saves where)
    : saves(saveIdOf(options)), overlayKeys(options.overlay.value_or(filesAreLive())),
      seed_(options.seed ? *options.seed : std::random_device()()) {
    if (where == Saves::InMemory) saves.keepInMemory({});

    if (!options.replay.empty()) {
        const ReplayStart* start = startReplay(replays, options);
        saves.keepInMemory(start ? start->saves : SaveValues());
        if (start) seed_ = start->seed;
    } else if (!options.record.empty()) {
        saves.ignoreOtherWindows();
        replays.record(options.record, {replayNameOf(options), seed_, saves.values()}, recordingAt(options.record));
    }

    const std::scoped_lock lock(exitHandlers().mutex);
    exitHandlers().all[this] = [this] {
        saves.flush();
        if (!ticking_ || !replays.playing()) return;
        replays.endEarly();
        if (!replays.failed()) return;
        std::fflush(nullptr);
        std::_Exit(1); // whatever status the game gave
    };
}

Loop::~Loop() {
    const std::scoped_lock lock(exitHandlers().mutex);
    exitHandlers().all.erase(this);
}

} // namespace limner
