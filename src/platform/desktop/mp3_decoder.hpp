#pragma once

#include "desktop/owned.hpp"

#include <mpg123.h>

#include <cstdint>
#include <span>
#include <string>

namespace limner {

/// Decodes an MP3 file to stereo floats. libsndfile would stop at the length that it guesses from the first frame,
/// which cuts short a file of variable bit rate that has no Xing header.
class Mp3Decoder {
public:
    /// Throws an Error that gives the cause.
    explicit Mp3Decoder(const std::string& path);

    /// Goes through the file, unless its header has the answer.
    std::int64_t countFrames();
    /// Gives the frame that it reached, or a negative number.
    std::int64_t seek(std::int64_t frame);
    /// Gives how many frames it wrote, of two samples each.
    std::size_t read(std::span<float> samples);

private:
    Owned<mpg123_handle, mpg123_delete> handle_;
};

} // namespace limner
