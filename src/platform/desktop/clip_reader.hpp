#pragma once

#include "desktop/clip_impl.hpp"

#include <limits>
#include <optional>

namespace limner {

/// Gives a clip's frames in the order that one voice plays them, round its loop.
class ClipReader {
public:
    /// The loop's ends are in seconds, as in VoiceStart. Throws an Error if a streamed file cannot be opened.
    ClipReader(const ClipData& clip, double loopStart, double loopEnd);

    /// Nothing at the end.
    std::optional<StereoFrame> next(bool loop) {
        if (loop && position_ >= loopEnd_) position_ = loopStart_;
        if (!isAtHand() && !refill(loop)) return std::nullopt;
        return frames_[position_++ - first_];
    }

private:
    static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

    struct Stream {
        SoundDecoder decoder;
        std::vector<StereoFrame> buffer;
        std::int64_t end = never; ///< Once it has been reached.
    };

    bool isAtHand() const { return position_ >= first_ && position_ - first_ < std::ssize(frames_); }
    bool refill(bool loop);
    bool decode();

    std::unique_ptr<Stream> stream_;      ///< Null for a clip that is decoded whole.
    std::span<const StereoFrame> frames_; ///< All of such a clip, or the part of a stream that was last decoded.
    std::int64_t first_ = 0;              ///< Where `frames_` begins in the clip.
    std::int64_t position_ = 0;
    std::int64_t loopStart_;
    std::int64_t loopEnd_;
};

} // namespace limner
