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
}

std::size_t SoundDecoder::read(std::int64_t first, std::span<StereoFrame> frames) {
    return first == position_ || seek(first) ? decode(frames) : 0;
}

bool SoundDecoder::seek(std::int64_t frame) {
    // An MP3's frames borrow bits from earlier ones, so it would click unless those are decoded first.
    const bool isMp3 = (info_.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
    const std::int64_t preRoll = isMp3 ? std::min<std::int64_t>(frame, 12 * 1152) : 0;
    position_ = sf_seek(file_.get(), frame - preRoll, SEEK_SET);
    std::array<StereoFrame, 1152> discarded;
    while (position_ >= 0 && position_ < frame)
        if (decode(std::span(discarded).first(std::min<std::size_t>(discarded.size(), frame - position_))) == 0) break;
    return position_ == frame;
}

std::size_t SoundDecoder::decode(std::span<StereoFrame> frames) {
    constexpr std::size_t batch = 512;
    std::array<float, 2 * batch> samples{};
    const int channels = info_.channels;
    std::size_t done = 0;
    while (done < frames.size()) {
        const auto wanted = static_cast<sf_count_t>(std::min(batch, frames.size() - done));
        const sf_count_t count = sf_readf_float(file_.get(), samples.data(), wanted);
        if (count <= 0) break;
        for (int i = 0; i < count; ++i) frames[done++] = {samples[i * channels], samples[(i + 1) * channels - 1]};
    }
    position_ += static_cast<std::int64_t>(done);
    return done;
}

} // namespace limner
