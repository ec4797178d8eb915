#pragma once

#include "audio_output.hpp"
#include "desktop/sound_decoder.hpp"

#include <vector>

namespace limner {

/// A clip's frames, at the file's own rate, or else the file that each voice opens to stream them.
struct ClipData {
    std::vector<StereoFrame> frames;
    std::string streamedFile;
    int rate = 0;
    double seconds = 0;
};

struct Clip::Impl : ClipData {};

} // namespace limner
