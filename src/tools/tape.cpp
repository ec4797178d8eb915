#include "tape.hpp"

#include "hash.hpp"
#include "words.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

namespace limner {

void Tape::record(std::string name, const ReplayStart& start, Sink sink) {
    name_ = std::move(name);
    writer_.emplace(start);
    sink_ = std::move(sink);
}

const ReplayStart* Tape::play(std::string name, std::string file, std::string_view game) {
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

void Tape::refuse(std::string name, const std::string& cause) {
    name_ = std::move(name);
    fail(cause);
}

void Tape::fail(const std::string& cause) {
    report((recording() ? "cannot record to " : "cannot replay ") + inQuotes(name_) + ": " + cause);
    failed_ = true;
    over_ = !recording(); // a player is not thrown out for the sake of a recording
    writer_.reset();
}

std::optional<int> Tape::numberFlag(std::string_view name, std::optional<int> given) {
    if (writer_ && given) writer_->flag(name, *given);
    return given || !reader_ ? given : reader_->flag(name);
}

void Tape::textFlag(std::string_view name, const std::optional<std::string>& given) {
    Checksum checksum;
    checksum.add(given.value_or(""));
    const int hint = given ? static_cast<int>(1 + checksum.value % 255) : 0; // too little to guess the text by
    if (writer_ && given) writer_->flag(name, hint);
    if (reader_ && !failed_ && reader_->flag(name).value_or(0) != hint)
        report("the replay " + inQuotes(name_) + " was recorded with another " + std::string(name) +
               "; give the same, or it may differ");
}

void Tape::input(World& world, const InputEvent& event) {
    if (playing()) return;
    keep(event);
    world.post(event);
}

void Tape::beforeTick(World& world) {
    for (const InputEvent& event : beginTick()) world.post(event);
}

void Tape::keep(const InputEvent& event) {
    if (writer_) writer_->input(event);
}

std::span<const InputEvent> Tape::beginTick() {
    begun_ = true;
    if (writer_) writer_->beginTick();
    flush();
    if (!reader_ || !reader_->next(tick_)) return {};
    return tick_.inputs;
}

void Tape::afterTick(const World& world, bool stopped) {
    if (!writer_ && !reader_) return;
    if (world.internals().network) return fail("the game is online, and what a server sends is not recorded");
    ++ticks_;
    const std::uint32_t digest = replayDigest(hashWith(world.stateHash(), stopped ? 1 : 0));
    if (writer_) writer_->endTick(digest);
    if (!reader_) return;

    if (tick_.digest.value_or(digest) != digest) {
        return fail("it first differs in tick " + integerText(ticks_) + " of " + integerText(reader_->tickCount()) +
                    ". The game has changed, or it depends on something that is not recorded, such as a clock");
    }
    over_ = ticks_ == reader_->tickCount();
}

void Tape::cutShort() {
    if (reader_ && !over_ && (tick_.digest || !begun_)) fail("the game ended when it had " + progress());
}

void Tape::flush() {
    constexpr std::size_t longest = 255 << 20; // or it could not be read
    if (!writer_ || !begun_) return;
    const ReplayWriter::Piece piece = writer_->nextPiece();
    const std::string problem =
        piece.offset + piece.bytes.size() > longest ? "it has reached the limit of 255 MB" : sink_(piece);
    if (!problem.empty()) fail(problem);
}

std::string Tape::progress() const {
    if (reader_) return "replayed " + integerText(ticks_) + " of " + integerText(reader_->tickCount()) + " ticks";
    return writer_ ? "recorded " + integerText(ticks_) + " ticks" : "";
}

} // namespace limner
