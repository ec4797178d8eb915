#include "replay_controller.hpp"

#include "hash.hpp"
#include "strings.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

namespace limner {

void ReplayController::record(std::string name, const ReplayStart& start, Sink sink) {
    name_ = std::move(name);
    writer_.emplace(start);
    sink_ = std::move(sink);
}

const ReplayStart* ReplayController::play(std::string name, std::string file, std::string_view game) {
    name_ = std::move(name);
    const ReplayReader& reader = reader_.emplace(std::move(file));
    if (!reader.problem().empty())
        fail(reader.problem());
    else if (reader.start().game != game)
        fail("it is from another game, " + inQuotes(reader.start().game) + "; this is " + inQuotes(game));
    else if (reader.tickCount() == 0)
        fail("it has no ticks");
    return failed_ ? nullptr : &reader.start();
}

void ReplayController::failToOpen(std::string name, const std::string& cause) {
    name_ = std::move(name);
    fail(cause);
}

void ReplayController::fail(const std::string& cause) {
    report((recording() ? "cannot record to " : "cannot replay ") + inQuotes(name_) + ": " + cause);
    failed_ = true;
    finished_ = !recording(); // a failed recording does not end the game
    writer_.reset();
}

std::optional<int> ReplayController::numberFlag(std::string_view name, std::optional<int> given) {
    if (writer_ && given) writer_->flag(name, *given);
    return given || !reader_ ? given : reader_->flag(name);
}

void ReplayController::textFlag(std::string_view name, const std::optional<std::string>& given) {
    Checksum checksum;
    checksum.add(given.value_or(""));
    const int hint = given ? static_cast<int>(1 + checksum.value % 255) : 0; // too few bits to reveal the text
    if (writer_ && given) writer_->flag(name, hint);
    if (reader_ && !failed_ && reader_->flag(name).value_or(0) != hint)
        report("the replay " + inQuotes(name_) + " was recorded with another " + std::string(name) +
               "; give the same, or it may differ");
}

void ReplayController::input(World& world, const InputEvent& event) {
    if (playing()) return;
    recordInput(event);
    world.post(event);
}

void ReplayController::beforeTick(World& world) {
    for (const InputEvent& event : beginTick()) world.post(event);
}

void ReplayController::recordInput(const InputEvent& event) {
    if (writer_) writer_->input(event);
}

std::span<const InputEvent> ReplayController::beginTick() {
    begun_ = true;
    if (writer_) writer_->beginTick();
    flush();
    if (!reader_ || !reader_->next(tick_)) return {};
    return tick_.inputs;
}

void ReplayController::afterTick(const World& world, bool stopped) {
    if (!writer_ && !reader_) return;
    if (world.internals().network) return fail("the game is online, and what a server sends is not recorded");
    ++ticks_;
    const std::uint32_t digest = replayDigest(hashWith(world.stateHash(), stopped ? 1 : 0));
    if (writer_) writer_->endTick(digest);
    if (!reader_) return;

    if (tick_.digest.value_or(digest) != digest) {
        return fail("it first differs in tick " + std::to_string(ticks_) + " of " +
                    std::to_string(reader_->tickCount()) +
                    ". The game has changed, or it depends on something that is not recorded, such as a clock");
    }
    finished_ = ticks_ == reader_->tickCount();
}

void ReplayController::endEarly() {
    if (reader_ && !finished_ && (tick_.digest || !begun_)) fail("the game ended when it had " + progress());
}

void ReplayController::flush() {
    constexpr std::size_t longest = 255 << 20; // a larger file could not be read back
    if (!writer_ || !begun_) return;
    const ReplayWriter::Chunk chunk = writer_->nextChunk();
    const std::string problem =
        chunk.offset + chunk.bytes.size() > longest ? "it has reached the limit of 255 MB" : sink_(chunk);
    if (!problem.empty()) fail(problem);
}

std::string ReplayController::progress() const {
    if (reader_) return "replayed " + std::to_string(ticks_) + " of " + std::to_string(reader_->tickCount()) + " ticks";
    return writer_ ? "recorded " + std::to_string(ticks_) + " ticks" : "";
}

} // namespace limner
