#include "desktop/sound_decoder.hpp"

#include "strings.hpp"
#include "terminal.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

namespace limner {
namespace {

constexpr std::uintmax_t maxFileBytes = std::uintmax_t{1} << 30;
constexpr int minRate = 1000;
constexpr int maxRate = 768000;

/// libsndfile reads some thirty formats, most of which no browser plays.
void checkSoundFormat(const std::string& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) throw Error(error.message());
    if (size == 0) throw Error("it is empty");
    if (size > maxFileBytes) throw Error("it is larger than the limit of 1 GB");

    std::string head(12, '\0');
    std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head));
    const bool isWav = head.starts_with("RIFF") && head.ends_with("WAVE");
    const bool isMp3 = head.starts_with("ID3") || (head[0] == '\xff' && (head[1] & 0xe6) == 0xe2);
    if (!isWav && !isMp3 && !head.starts_with("OggS") && !head.starts_with("fLaC"))
        throw Error("it is not a WAV, Ogg, MP3 or FLAC file");
}

} // namespace

SoundDecoder::SoundDecoder(const std::string& path) {
    checkSoundFormat(path);
    const os::QuietStderr quiet; // mpg123 prints errors for a damaged file
    file_.reset(sf_open(path.c_str(), SFM_READ, &info_));
    if (!file_) throw Error("it is damaged (" + std::string(trimmed(sf_strerror(nullptr))) + ")");
    if (rate() < minRate || rate() > maxRate)
        throw Error("its sample rate is " + std::to_string(rate()) + " Hz; expected 1 to 768 kHz");
    if (info_.channels > 2)
        throw Error("it has " + std::to_string(info_.channels) + " channels; expected mono or stereo");
    if ((info_.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_MPEG) return;
    file_.reset();
    mp3_.emplace(path);
}

std::int64_t SoundDecoder::countFrames(std::int64_t most) {
    if (mp3_) return mp3_->countFrames();
    if (info_.frames != SF_COUNT_MAX) return info_.frames;
    std::array<StereoFrame, 4096> discarded;
    while (position_ <= most)
        if (decode(discarded) == 0) return position_;
    return info_.frames;
}

std::size_t SoundDecoder::read(std::int64_t first, std::span<StereoFrame> frames) {
    if (first != position_) position_ = mp3_ ? mp3_->seek(first) : sf_seek(file_.get(), first, SEEK_SET);
    return first == position_ ? decode(frames) : 0;
}

std::size_t SoundDecoder::decode(std::span<StereoFrame> frames) {
    constexpr std::size_t batch = 512;
    std::array<float, 2 * batch> samples{};
    const int channels = mp3_ ? 2 : info_.channels;
    std::size_t done = 0;
    while (done < frames.size()) {
        const std::size_t wanted = std::min(batch, frames.size() - done);
        const auto count = mp3_ ? static_cast<sf_count_t>(mp3_->read(std::span(samples).first(2 * wanted)))
                                : sf_readf_float(file_.get(), samples.data(), static_cast<sf_count_t>(wanted));
        if (count <= 0) break;
        for (int i = 0; i < count; ++i) frames[done++] = {samples[i * channels], samples[(i + 1) * channels - 1]};
    }
    position_ += static_cast<std::int64_t>(done);
    return done;
}

} // namespace limner
