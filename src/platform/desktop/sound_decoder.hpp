#pragma once

#include "desktop/owned.hpp"

#include <sndfile.h>

#include <cstdint>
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
    /// As the header has it. A file that is cut short has fewer.
    std::int64_t frameCount() const { return info_.frames; }

    /// Decodes from the frame `first` on, and returns how many frames it wrote: 0 at the end, or at damage.
    std::size_t read(std::int64_t first, std::span<StereoFrame> frames);

private:
    bool seek(std::int64_t frame);
    std::size_t decode(std::span<StereoFrame> frames);

    SF_INFO info_{};
    Owned<SNDFILE, sf_close> file_;
    std::int64_t position_ = 0;
};

} // namespace limner
