#include "bound/recorder.hpp"

#include "display_parts.hpp"
#include "replay_storage.hpp"
#include "strings.hpp"

#include <cmath>

namespace limner::script {
namespace {

/// The flags that keep when a recording began: days since 1970, and milliseconds of that day.
constexpr std::string_view dayFlag = "day", timeFlag = "time";
constexpr double dayLength = 86'400'000;

} // namespace

struct Recorder::State {
    ReplayController replays;
    ReplayStart start;
    bool savesInMemory = false;
    std::string name;
    std::optional<std::string> replay;
    std::optional<double> recordedAt;
    std::map<std::string, SaveValues, std::less<>> firstSaves; // by game, before the game changed them
    std::string displayName;
};

Recorder::Recorder(std::uint64_t seed, bool savesInMemory) : state_(std::make_unique<State>()) {
    state_->start.seed = seed;
    state_->savesInMemory = savesInMemory;
    active = state_.get();
}

Recorder::~Recorder() {
    if (active == state_.get()) active = nullptr;
}

void Recorder::prepare(SaveStore& saves, const std::string& game) {
    if (!active) return;
    saves.ignoreOtherWindows();
    if (active->savesInMemory) saves.keepInMemory(game == active->start.game ? active->start.saves : SaveValues());
    active->firstSaves[game] = saves.values();
}

void Recorder::prepare(Display& display) {
    const DisplayOptions& options = display.parts().settings.display;
    if (!active || options.headless) return;
    if (!options.seed) display.random = Random(active->start.seed);
    active->displayName = replayNameOf(options);
    prepare(display.parts().loop.saves, active->displayName);
}

double Recorder::loadReplay(std::string_view path) try {
    state_->name = path;
    const ReplayReader reader(*(state_->replay = readRecording(state_->name)));
    state_->start = reader.start();
    return reader.flag(dayFlag).value_or(0) * dayLength + reader.flag(timeFlag).value_or(0);
} catch (const Error& error) {
    state_->replays.failToOpen(state_->name, error.what());
    return 0;
}

void Recorder::recordAs(std::string_view name, double date) {
    state_->name = name;
    state_->recordedAt = date;
}

void Recorder::start(std::string_view game) {
    State& self = *state_;
    if (!self.displayName.empty()) game = self.displayName;
    if (self.replay) self.replays.play(self.name, std::move(*self.replay), game);
    if (!self.recordedAt) return;
    self.start.game = game;
    self.start.saves = self.firstSaves[self.start.game];
    self.replays.record(self.name, self.start, recordingAt(self.name));
    self.replays.numberFlag(dayFlag, static_cast<int>(*self.recordedAt / dayLength));
    self.replays.numberFlag(timeFlag, static_cast<int>(std::fmod(*self.recordedAt, dayLength)));
}

std::vector<InputEvent> Recorder::beginTick() {
    const std::span<const InputEvent> inputs = state_->replays.beginTick();
    return {inputs.begin(), inputs.end()};
}

// clang-format off
std::uint64_t Recorder::seed() const { return state_->start.seed; }
void Recorder::keep(const InputEvent& event) { state_->replays.recordInput(event); }
void Recorder::endTick(const World& world, bool stopped) { state_->replays.afterTick(world, stopped); }
void Recorder::flush() { state_->replays.flush(); }
bool Recorder::over() const { return state_->replays.finished(); }
bool Recorder::failed() const { return state_->replays.failed(); }
std::string Recorder::progress() const { return state_->replays.progress(); }
// clang-format on

} // namespace limner::script
