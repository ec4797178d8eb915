#pragma once

#include "replay_file.hpp"

#include <limner/world.hpp>

#include <span>

namespace limner {

/// Stands between a player and a World. It passes input on, and may record it, or play a recording in its place.
/// Problems are reported, not thrown.
class Tape {
public:
    /// Keeps a piece of a recording, and gives the cause if it cannot.
    using Sink = std::function<std::string(const ReplayWriter::Piece&)>;

    Tape() = default;
    Tape(const Tape&) = delete;
    Tape& operator=(const Tape&) = delete;
    ~Tape() { flush(); }

    /// `name` is for messages. The sink is first called for the first tick.
    void record(std::string name, const ReplayStart& start, Sink sink);
    /// Gives what the game must begin with, or null if the replay cannot be played.
    const ReplayStart* play(std::string name, std::string file, std::string_view game);
    /// For a replay that could not even be read.
    void refuse(std::string name, const std::string& cause);

    /// One of the game's own flags. A recording keeps it, and a replay gives it back unless it is given anew.
    std::optional<int> numberFlag(std::string_view name, std::optional<int> given);
    /// Text may be a secret or a path, so a replay neither keeps nor gives it, and only tells of a difference.
    void textFlag(std::string_view name, const std::optional<std::string>& given);

    void input(World& world, const InputEvent& event);
    void beforeTick(World& world);
    /// The same two, for a caller that posts the input itself. What a replay gives lasts until the next tick.
    void keep(const InputEvent& event);
    std::span<const InputEvent> beginTick();
    /// `stopped` is whether the game stopped itself in that tick.
    void afterTick(const World& world, bool stopped);
    /// For a game that ends now. A replay fails, unless its recording ended here too.
    void cutShort();
    /// Brings the recording up to date.
    void flush();

    bool recording() const { return writer_.has_value(); }
    bool playing() const { return reader_.has_value(); }
    /// Whether a replay has come to its end, or has failed. No tick may follow.
    bool over() const { return over_; }
    bool failed() const { return failed_; }
    /// A line on what it is doing, or none.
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
    bool over_ = false;
    bool failed_ = false;
};

} // namespace limner
