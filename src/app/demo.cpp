#include <limner/demo.hpp>

#include "display_parts.hpp"
#include "replay_file.hpp"
#include "strings.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <utility>

namespace limner {
namespace {

/// A demo is a replay file in hexadecimal, with the scene in place of the game's name.
constexpr std::string_view prefix = "limner-demo:";
constexpr std::string_view digits = "0123456789abcdef";
constexpr std::size_t longest = 16 << 20; // bytes: about ten hours

std::string toText(std::string_view bytes) {
    std::string text(prefix);
    for (const unsigned char byte : bytes) text.append({digits[byte >> 4], digits[byte & 15]});
    return text;
}

/// Anything else gives bytes that ReplayReader refuses.
std::string toBytes(std::string_view text) {
    std::string bytes;
    if (!text.starts_with(prefix) || text.size() > 3 * longest) return "?";
    for (std::size_t at = prefix.size(); at + 1 < text.size(); at += 2)
        bytes += static_cast<char>(digits.find(text[at]) << 4 | digits.find(text[at + 1]));
    return bytes;
}

/// Whether a key, a button or a finger goes down or up, if the input is of those.
std::optional<bool> isDown(const InputEvent& input) {
    return std::visit(
        [](const auto& e) -> std::optional<bool> {
            if constexpr (requires { e.down; })
                return e.down;
            else
                return std::nullopt;
        },
        input);
}

} // namespace

class Demo::State final : public InputTap {
public:
    explicit State(Display& display) : world_(display.internals().self) {}

    Display* display() const { return static_cast<Display*>(*world_); }
    /// Takes the world's input from the next tick on. False, with a report, if it cannot.
    bool begin(std::string_view scene);
    std::string end();
    /// Whether the caller is a tick of a playback, and so part of the recorded run. If so the playback ends with that
    /// tick, so that all which the tick saves is thrown away.
    bool endsWithThisTick();

    bool admit(const InputEvent& input) override;
    void beforeTick() override;
    void afterTick() override;

    bool isActive = false;
    std::optional<ReplayReader> reader;
    std::function<void()> onEnd;

private:
    void start();
    /// Leaves nothing pressed, and the devices as some events describe them.
    void resetInput(const std::vector<InputEvent>& devices) const;
    void flush();
    void finishPlaying();

    std::shared_ptr<World*> world_;
    std::string scene_;
    bool hasStarted_ = false;
    std::optional<ReplayWriter> writer_;
    std::string file_;
    ReplayReader::Tick tick_;
    std::int64_t ticks_ = 0;
    Devices viewersDevices_;
    bool sawPress_ = false;
    bool isSkipped_ = false;
};

bool Demo::State::begin(std::string_view scene) {
    WorldState& state = display()->internals();
    if (state.tap) report("a demo did not start: another is being recorded or played");
    if (state.tap || !state.stack.find("a demo", scene)) return false;
    state.tap = this;
    scene_ = scene;
    isActive = true;
    return true;
}

void Demo::State::resetInput(const std::vector<InputEvent>& devices) const {
    WorldState& state = display()->internals();
    state.devices = {};
    state.input.reset();
    if (state.interface) state.interface->resetInput();
    for (const InputEvent& input : devices) state.route(input);
}

void Demo::State::start() {
    Display& game = *display();
    SaveStore& saves = game.parts().loop.saves;
    ReplayStart own;
    viewersDevices_ = game.internals().devices;
    if (reader) {
        saves.enterSandbox(reader->start().saves);
        resetInput({});
    } else {
        own = {scene_, game.random.bits(), saves.values()};
        std::erase_if(own.saves,
                      [](const auto& each) { return each.second.starts_with(prefix); }); // or demos would nest
        writer_.emplace(own);
        resetInput(viewersDevices_.asEvents());
        for (const InputEvent& input : viewersDevices_.asEvents()) writer_->input(input);
    }
    game.random = Random(reader ? reader->start().seed : own.seed);
    game.internals().stack.cancelChanges();
    game.scenes.go(scene_);
    hasStarted_ = true;
}

bool Demo::State::admit(const InputEvent& input) {
    if (writer_) writer_->input(input);
    if (!reader || !hasStarted_) return true;
    viewersDevices_.note(input, false);
    // It ends as the press does, so that no part of that press reaches what comes next.
    isSkipped_ = isSkipped_ || (sawPress_ && isDown(input) == false);
    sawPress_ = sawPress_ || isDown(input) == true;
    return false;
}

void Demo::State::beforeTick() {
    if (!hasStarted_) start();
    if (writer_) writer_->beginTick();
    if (!reader || !reader->next(tick_)) return;
    for (const InputEvent& input : tick_.inputs) display()->internals().route(input);
}

void Demo::State::afterTick() {
    if (!hasStarted_) return;
    const std::uint32_t digest = replayDigest(hashOfCurrentScene(*display()));
    ++ticks_;
    if (writer_) {
        writer_->endTick(digest);
        flush();
        if (file_.size() < longest) return;
        report("a demo has stopped recording: it has reached the limit of 16 MB");
        return writer_.reset();
    }
    if (!reader) return;
    const bool differs = tick_.digest && tick_.digest != digest;
    if (differs)
        report("a demo has stopped, since it differs from its recording in tick " + std::to_string(ticks_) +
               ". The game has changed, or the scene depends on something that its enter() does not set");
    if (differs || isSkipped_ || ticks_ == reader->tickCount()) finishPlaying();
}

void Demo::State::flush() {
    if (!writer_) return;
    const ReplayWriter::Chunk chunk = writer_->nextChunk();
    file_.replace(chunk.offset, std::string::npos, chunk.bytes);
}

bool Demo::State::endsWithThisTick() {
    if (!reader || !hasStarted_ || !display() || display()->internals().ticking == 0) return false;
    return isSkipped_ = true;
}

void Demo::State::finishPlaying() {
    const auto handler = std::exchange(onEnd, {});
    end();
    if (handler) handler();
}

std::string Demo::State::end() {
    flush(); // with the tick that is under way, which is often the one that wins
    if (isActive && display()) {
        display()->internals().tap = nullptr;
        if (reader && hasStarted_) {
            display()->parts().loop.saves.leaveSandbox();
            resetInput(viewersDevices_.asEvents());
        }
    }
    isActive = hasStarted_ = sawPress_ = isSkipped_ = false;
    ticks_ = 0;
    reader.reset();
    writer_.reset();
    return file_.empty() ? "" : toText(std::exchange(file_, {}));
}

Demo::Demo(Display& display) : state_(std::make_unique<State>(display)) {}

Demo::~Demo() {
    state_->end();
}

void Demo::record(std::string_view scene) {
    if (state_->endsWithThisTick()) return;
    state_->end();
    if (state_->display()) state_->begin(scene);
}

std::string Demo::stop() {
    return state_->endsWithThisTick() ? "" : state_->end();
}

bool Demo::play(std::string_view text, std::function<void()> onEnd) {
    state_->end();
    const ReplayReader& reader = state_->reader.emplace(toBytes(trimmed(text)));
    const bool isWhole = reader.problem().empty() && reader.tickCount() > 0;
    if (!isWhole) report("cannot play a demo: " + (reader.problem().empty() ? "it has no ticks" : reader.problem()));
    if (isWhole && state_->display() && state_->begin(reader.start().game)) {
        state_->onEnd = std::move(onEnd);
        return true;
    }
    state_->reader.reset();
    return false;
}

bool Demo::recording() const {
    return state_->isActive && !state_->reader;
}

bool Demo::playing() const {
    return state_->isActive && state_->reader;
}

} // namespace limner
