// What a Display settles before its World is made: the seed, the saves, and a recording or a replay.
#include "display_impl.hpp"
#include "lock.hpp"
#include "tape_files.hpp"
#include "words.hpp"

#include <random>

namespace limner {
namespace {

/// A game that calls exit() ends none of its locals, and must still not lose what it has just saved.
struct OpenSaves {
    OpenSaves() = default;
    OpenSaves(const OpenSaves&) = delete;
    OpenSaves& operator=(const OpenSaves&) = delete;
    ~OpenSaves() {
        for (SaveStore* store : stores) store->flush();
    }

    Mutex mutex;
    std::vector<SaveStore*> stores;
};

OpenSaves& openSaves() {
    static OpenSaves all;
    return all;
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

    const std::scoped_lock lock(openSaves().mutex);
    openSaves().stores.push_back(&saves);
}

Display::Impl::~Impl() {
    const std::scoped_lock lock(openSaves().mutex);
    std::erase(openSaves().stores, &saves);
}

} // namespace limner
