#pragma once

#include "save_file.hpp"

#include <limner/input_event.hpp>

#include <optional>
#include <vector>

// docs/replays.md has the format.
namespace limner {

/// What a game began with.
struct ReplayStart {
    std::string game;
    std::uint64_t seed = 0;
    SaveValues saves;
};

/// As much of a state's hash as a replay keeps.
constexpr std::uint32_t replayDigest(std::uint64_t hash) {
    return hash & 0xfffffff;
}

/// Writes a replay in pieces, after each of which the file is whole. So a crash leaves the way to itself.
class ReplayWriter {
public:
    /// Bytes that replace all from `offset` on. The file never gets shorter.
    struct Piece {
        std::size_t offset;
        std::string_view bytes;
    };

    explicit ReplayWriter(const ReplayStart& start);

    void flag(std::string_view name, std::int32_t value);
    void input(const InputEvent& event);
    void beginTick() { inTick_ = true; }
    void endTick(std::uint32_t digest);
    /// What is new since the last. It is valid until the next.
    Piece nextPiece();

private:
    std::string fresh_;
    std::string piece_;
    std::size_t written_ = 0;
    Checksum checksum_;
    bool inTick_ = false;
};

/// Checks all of a replay at once, and then gives it a tick at a time.
class ReplayReader {
public:
    struct Tick {
        std::vector<InputEvent> inputs;
        std::optional<std::uint32_t> digest; ///< None if the recording ended during this tick.
    };

    explicit ReplayReader(std::string file);
    ReplayReader(const ReplayReader&) = delete;
    ReplayReader& operator=(const ReplayReader&) = delete;

    /// Why it cannot be played, if it cannot.
    const std::string& problem() const { return problem_; }
    const ReplayStart& start() const { return start_; }
    std::optional<std::int32_t> flag(std::string_view name) const;
    std::int64_t tickCount() const { return tickCount_; }
    /// False once there is no more.
    bool next(Tick& tick);

private:
    std::string file_;
    std::string problem_;
    ReplayStart start_;
    std::map<std::string_view, std::int32_t> flags_;
    std::int64_t tickCount_ = 0;
    Reader in_{{}};
};

} // namespace limner
