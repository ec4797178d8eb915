#include "desktop/mp3_decoder.hpp"

#include "strings.hpp"

#include <cstdio>

namespace limner {

Mp3Decoder::Mp3Decoder(const std::string& path) : handle_(mpg123_new(nullptr, nullptr)) {
    mpg123_handle* handle = handle_.get();
    mpg123_param(handle, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_STEREO | MPG123_FORCE_FLOAT, 0);
    // A frame borrows bits from earlier ones, so a seek would click unless those are decoded first.
    mpg123_param(handle, MPG123_PREFRAMES, 12, 0);
    if (mpg123_open(handle, path.c_str()) != MPG123_OK ||
        mpg123_getformat(handle, nullptr, nullptr, nullptr) != MPG123_OK)
        throw Error("it is damaged (" + std::string(mpg123_strerror(handle)) + ")");
}

std::int64_t Mp3Decoder::countFrames() {
    long delay = -1;
    mpg123_getstate(handle_.get(), MPG123_ENC_DELAY, &delay, nullptr);
    if (delay < 0) mpg123_scan(handle_.get()); // the header that gives the delay gives the length too
    return mpg123_length(handle_.get());
}

std::int64_t Mp3Decoder::seek(std::int64_t frame) {
    return mpg123_seek(handle_.get(), frame, SEEK_SET);
}

std::size_t Mp3Decoder::read(std::span<float> samples) {
    std::size_t bytes = 0;
    mpg123_read(handle_.get(), samples.data(), samples.size_bytes(), &bytes);
    return bytes / (2 * sizeof(float));
}

} // namespace limner
