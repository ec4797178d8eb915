#pragma once

#include "replay_file.hpp"

#include <limner/world.hpp>

#include <span>

namespace limner {

/// Records and plays replays. It forwards the player's input to a World and may record it, or it feeds the World a
/// recording instead. Problems are reported, not thrown.
class ReplayController {
public:
    /// Stores a chunk of a recording. Returns the cause of a failure, or an empty string.
    using Sink = std::function<std::string(const ReplayWriter::Chunk&)>;

    ReplayController() = default;
    ReplayController(const ReplayController&) = delete;
    ReplayController& operator=(const ReplayController&) = delete;
    ~ReplayController() { flush(); }

    /// `name` is for messages. The sink is first called for the first tick.
    void record(std::string name, const ReplayStart& start, Sink sink);
    /// Starts a replay. Returns the state that the game must begin with, or null if the replay cannot be played.
    const ReplayStart* play(std::string name, std::string file, std::string_view game);
    /// Fails a replay whose file could not be read.
    void failToOpen(std::string name, const std::string& cause);

    /// One of the game's own flags. A recording keeps it, and a replay gives it back unless it is given anew.
    std::optional<int> numberFlag(std::string_view name, std::optional<int> given);
    /// A text flag may be a secret or a path, so only a small hash is recorded, and a replay reports a mismatch.
    void textFlag(std::string_view name, const std::optional<std::string>& given);

    void input(World& world, const InputEvent& event);
    void beforeTick(World& world);
    /// Like the two above, for a caller that posts the input itself. The span is valid until the next tick.
    void recordInput(const InputEvent& event);
    std::span<const InputEvent> beginTick();
    /// `stopped` is whether the game stopped itself in that tick.
    void afterTick(const World& world, bool stopped);
    /// Call if the game ends now. A replay fails unless its recording ended here too.
    void endEarly();
    /// Brings the recording up to date.
    void flush();

    bool recording() const { return writer_.has_value(); }
    bool playing() const { return reader_.has_value(); }
    /// Whether a replay has come to its end, or has failed. No tick may follow.
    bool finished() const { return finished_; }
    bool failed() const { return failed_; }
    /// A status line, or an empty string.
    std::string progress() const;

private:
    void fail(const std::string& cause);

    std::string name_;
    std::optional<ReplayWriter> writer_;
    Sink sink_;
    std::optional<ReplayReader> reader_;
    ReplayReader::Tick tick_;
    std::int64_t ticks_ = 0;
    bool begun_ = false;
    bool finished_ = false;
    bool failed_ = false;
};

} // namespace limner
