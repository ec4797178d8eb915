// Recording and replaying, for js/dev/tape.ts. A script draws random numbers and reads its save before it says its id,
// so a replay is loaded first, and is checked against the id only as the first tick begins.
#include "taping.hpp"

#include "saves.hpp"
#include "stage.hpp"
#include "web/input.hpp"

#include <cmath>

namespace limner::script {
namespace {

struct Deck {
    ReplayController tape;
    std::string name;
    ReplayStart start;
    std::string file;                             // the replay that was loaded, or the recording so far
    std::map<std::string, SaveValues> firstSaves; // by id, as each was before the game changed it
    std::span<const InputEvent> inputs;
};

Deck& deck() {
    static Deck& one = *new Deck;
    return one;
}

/// The flags that keep when a recording began: days since 1970, and milliseconds of that day.
constexpr std::string_view dayFlag = "day", timeFlag = "time";
constexpr double dayLength = 86'400'000;

/// The arguments for which inputFrom() gives an event.
struct InputNumbers {
    using Numbers = std::array<double, 4>;

    static Numbers of(auto which, bool down = false, double x = 0, double y = 0) {
        return {static_cast<double>(static_cast<std::int64_t>(which)), down ? 1.0 : 0.0, x, y};
    }
    Numbers operator()(const event::KeyChange& e) const { return of(e.key, e.down); }
    Numbers operator()(const event::Typed& e) const { return of(static_cast<unsigned char>(e.byte)); }
    Numbers operator()(const event::MouseMove& e) const { return of(0, false, e.at.x, e.at.y); }
    Numbers operator()(const event::MouseChange& e) const { return of(e.button, e.down); }
    Numbers operator()(const event::Wheel& e) const { return of(0, false, e.notches); }
    Numbers operator()(const event::TouchChange& e) const { return of(e.id, e.down, e.at.x, e.at.y); }
    Numbers operator()(const event::PadPlug& e) const { return of(e.pad, e.connected); }
    Numbers operator()(const event::PadChange& e) const { return of(e.pad, e.down, static_cast<int>(e.button)); }
    Numbers operator()(const event::PadMove& e) const { return of(e.pad, false, static_cast<int>(e.axis), e.value); }
    Numbers operator()(const event::FocusLost& /*e*/) const { return {}; }
};

/// A replay must play from any path, so a game with no id of its own goes by its title.
std::string replayNameOf(const SaveId& id) {
    return id.formerNames.empty() ? id.name : id.formerNames.back();
}

} // namespace

ReplayController& tape() {
    return deck().tape;
}

LIMNER_EXPORT(seed) void seedWorld(double seed) {
    world().random = Random(deck().start.seed = static_cast<std::uint64_t>(seed));
}

/// Math.random() is the world's, so that a tick's digest covers it.
LIMNER_EXPORT(random) double nextRandom() {
    return world().random.next();
}

LIMNER_EXPORT(nameTape) void nameTape(int name) {
    deck().name = host::takeReply(name);
}

/// Takes a replay's seed and save, and gives the date of its recording.
LIMNER_EXPORT(loadReplay) double loadReplay(int file) {
    const ReplayReader reader(deck().file = host::takeReply(file));
    deck().start = reader.start();
    world().random = Random(reader.start().seed);
    return reader.flag(dayFlag).value_or(0) * dayLength + reader.flag(timeFlag).value_or(0);
}

LIMNER_EXPORT(refuseReplay) void refuseReplay(int cause) {
    tape().failToOpen(deck().name, host::takeReply(cause));
}

/// In place of newSave(), while there is a tape or a test.
LIMNER_EXPORT(newTapedSave) SaveStore* newTapedSave(int idSize, bool isOwn, bool inMemory) {
    const SaveId id = saveIdOf(host::takeReply(idSize), isOwn);
    const std::string game = replayNameOf(id);
    auto* store = new SaveStore(id);
    store->ignoreOtherWindows();
    if (inMemory) store->keepInMemory(game == deck().start.game ? deck().start.saves : SaveValues());
    deck().firstSaves[game] = store->values();
    return store;
}

LIMNER_EXPORT(startRecording) void startRecording(int id, bool isOwn, double date) {
    Deck& self = deck();
    self.start.game = replayNameOf(saveIdOf(host::takeReply(id), isOwn));
    self.start.saves = self.firstSaves[self.start.game];
    tape().record(self.name, self.start, [](const ReplayWriter::Chunk& piece) {
        deck().file.replace(piece.offset, std::string::npos, piece.bytes);
        return std::string();
    });
    tape().numberFlag(dayFlag, static_cast<int>(date / dayLength));
    tape().numberFlag(timeFlag, static_cast<int>(std::fmod(date, dayLength)));
}

LIMNER_EXPORT(startReplay) void startReplay(int id, bool isOwn) {
    const std::string game = replayNameOf(saveIdOf(host::takeReply(id), isOwn));
    if (!tape().failed()) tape().play(deck().name, std::move(deck().file), game);
}

LIMNER_EXPORT(keepInput) void keepInput(int kind, int which, bool down, double x, double y) {
    tape().recordInput(inputFrom(kind, which, down, x, y));
}

/// Gives how many inputs a replay has for this tick.
LIMNER_EXPORT(beginTick) std::size_t beginTick() {
    return (deck().inputs = tape().beginTick()).size();
}

LIMNER_EXPORT(readInput) void readInput(std::size_t index) {
    const InputEvent& input = deck().inputs[index];
    const auto [which, down, x, y] = std::visit(InputNumbers(), input);
    answer({static_cast<double>(input.index()), which, down, x, y});
}

LIMNER_EXPORT(endTick) void endTick(bool stopped) {
    tape().afterTick(world(), stopped);
}

/// Leaves in `numbers` whether it is over, and whether it has failed.
LIMNER_EXPORT(readTape) void readTape() {
    answer({tape().finished() ? 1.0 : 0.0, tape().failed() ? 1.0 : 0.0});
}

LIMNER_EXPORT(readProgress) void readProgress() {
    static std::string& line = *new std::string;
    answerBytes(line = tape().progress());
}

LIMNER_EXPORT(readRecording) void readRecording() {
    tape().flush();
    answerBytes(deck().file);
}

} // namespace limner::script
