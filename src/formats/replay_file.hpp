#pragma once

#include "save_file.hpp"

#include <limner/input_event.hpp>

#include <optional>
#include <vector>

// docs/replays.md has the format.
namespace limner {

/// The state that a recorded game started with.
struct ReplayStart {
    std::string game;
    std::uint64_t seed = 0;
    SaveValues saves;
};

/// The part of a state hash that a replay stores.
constexpr std::uint32_t replayDigest(std::uint64_t hash) {
    return hash & 0xfffffff;
}

/// Writes a replay in chunks. The file is valid after every chunk, so a recording survives a crash and replays up to
/// it.
class ReplayWriter {
public:
    /// Bytes that replace the file from `offset` on. The file never gets shorter.
    struct Chunk {
        std::size_t offset;
        std::string_view bytes;
    };

    explicit ReplayWriter(const ReplayStart& start);

    void flag(std::string_view name, std::int32_t value);
    void input(const InputEvent& event);
    void beginTick() { inTick_ = true; }
    void endTick(std::uint32_t digest);
    /// What was recorded since the last call. The bytes are valid until the next call.
    Chunk nextChunk();

private:
    std::string pending_;
    std::string chunk_;
    std::size_t written_ = 0;
    Checksum checksum_;
    bool inTick_ = false;
};

/// Validates a whole replay on construction, and then reads it a tick at a time.
class ReplayReader {
public:
    struct Tick {
        std::vector<InputEvent> inputs;
        std::optional<std::uint32_t> digest; ///< None if the recording ended during this tick.
    };

    explicit ReplayReader(std::string file);
    ReplayReader(const ReplayReader&) = delete;
    ReplayReader& operator=(const ReplayReader&) = delete;

    /// Why the replay cannot be played, or an empty string.
    const std::string& problem() const { return problem_; }
    const ReplayStart& start() const { return start_; }
    std::optional<std::int32_t> flag(std::string_view name) const;
    std::int64_t tickCount() const { return tickCount_; }
    /// Returns false after the last tick.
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
