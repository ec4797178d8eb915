#include "desktop/clip_reader.hpp"

#include <algorithm>
#include <cmath>

namespace limner {

ClipReader::ClipReader(const ClipData& clip, double loopStart, double loopEnd)
    : frames_(clip.frames), loopStart_(loopStart < clip.seconds ? std::llround(loopStart * clip.rate) : 0),
      loopEnd_(loopEnd > 0 ? std::max<std::int64_t>(std::llround(loopEnd * clip.rate), loopStart_ + 1) : never) {
    constexpr std::size_t bufferFrames = 4096; // a loop that is shorter stays in the buffer, and needs no seeking
    if (!clip.streamedFile.empty())
        stream_ =
            std::make_unique<Stream>(Stream{SoundDecoder(clip.streamedFile), std::vector<StereoFrame>(bufferFrames)});
}

bool ClipReader::refill(bool loop) {
    if (decode()) return true;
    if (!loop) return false;
    position_ = loopStart_;
    return isAtHand() || decode();
}

bool ClipReader::decode() {
    if (!stream_ || position_ >= stream_->end) return false;
    const std::size_t count = stream_->decoder.read(position_, stream_->buffer);
    if (count == 0) {
        stream_->end = position_;
        return false;
    }
    frames_ = std::span(stream_->buffer).first(count);
    first_ = position_;
    return true;
}

} // namespace limner
