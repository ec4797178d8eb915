#pragma once

#include "desktop/mp3_decoder.hpp"
#include "desktop/owned.hpp"

#include <sndfile.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace limner {

/// One sample for each channel.
struct StereoFrame {
    float left = 0;
    float right = 0;
};

/// An open WAV, Ogg, MP3 or FLAC file, which gives stereo at the file's own rate.
class SoundDecoder {
public:
    /// Throws an Error that gives the cause.
    explicit SoundDecoder(const std::string& path);

    int rate() const { return info_.samplerate; }
    /// As the header has it, if it does. A file that is cut short has fewer. Call it before read(), since it may have
    /// to go through the file, which it does only for `most` frames or so.
    std::int64_t countFrames(std::int64_t most);

    /// Decodes from the frame `first` on, and returns how many frames it wrote: 0 at the end, or at damage.
    std::size_t read(std::int64_t first, std::span<StereoFrame> frames);

private:
    std::size_t decode(std::span<StereoFrame> frames);

    SF_INFO info_{};
    Owned<SNDFILE, sf_close> file_;
    std::optional<Mp3Decoder> mp3_; // in place of that
    std::int64_t position_ = 0;
};

} // namespace limner
