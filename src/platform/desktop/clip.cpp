#include "desktop/clip_impl.hpp"
#include "desktop/sdl.hpp"
#include "files.hpp"
#include "terminal.hpp"

#include <algorithm>
#include <cmath>

namespace limner {
namespace {

constexpr Sint64 maxFileBytes = Sint64{1} << 30;
/// Five minutes are 106 MB of samples.
constexpr double maxWholeSeconds = 300;
/// SDL sizes its resampling buffers by the rate, so a damaged one could ask for gigabytes.
constexpr Uint32 minRate = 1000;
constexpr Uint32 maxRate = 768000;

using File = Owned<SDL_RWops, SDL_RWclose>;

File openFile(const std::string& path) {
    return File(checked(SDL_RWFromFile(path.c_str(), "rb")));
}

[[noreturn]] void throwDamaged(std::string_view detail) {
    throw Error("it is damaged (" + std::string(trimmed(detail)) + ")");
}

/// Detects the format from the first bytes. SDL_mixer would try to decode anything unknown as a tracker module.
Mix_MusicType typeOf(SDL_RWops* file) {
    const Sint64 size = SDL_RWsize(file);
    if (size == 0) throw Error("it is empty");
    if (size > maxFileBytes) throw Error("it is larger than the limit of 1 GB");

    std::string head(12, '\0');
    SDL_RWread(file, head.data(), 1, head.size());
    if (head.starts_with("RIFF") && head.ends_with("WAVE")) return MUS_WAV;
    if (head.starts_with("OggS")) return MUS_OGG;
    if (head.starts_with("ID3") || (head[0] == '\xff' && (head[1] & 0xe6) == 0xe2)) return MUS_MP3;
    throw Error("it is not a WAV, OGG or MP3 file");
}

struct WavHeader {
    int bits = 0;
    double seconds = 0;
};

/// Reads from the first chunk onwards. SDL_mixer reports these values only after it has decoded the file.
WavHeader readWavHeader(SDL_RWops* file) {
    WavHeader header;
    double bytesPerSecond = 0;
    const Sint64 size = SDL_RWsize(file);
    for (std::string id(4, '\0'); SDL_RWread(file, id.data(), id.size(), 1) == 1;) {
        const Sint64 length = SDL_ReadLE32(file);
        const Sint64 start = SDL_RWtell(file);
        if (id == "fmt ") {
            SDL_ReadLE16(file); // the encoding
            const int channels = SDL_ReadLE16(file);
            const Uint32 rate = SDL_ReadLE32(file);
            SDL_RWseek(file, 6, RW_SEEK_CUR); // sizes that follow from the rest
            header.bits = SDL_ReadLE16(file);
            if (rate < minRate || rate > maxRate) throwDamaged("its sample rate is " + std::to_string(rate) + " Hz");
            bytesPerSecond = rate * (header.bits / 8.0) * channels;
        } else if (id == "data" && bytesPerSecond > 0) {
            // A recorder that cannot seek back leaves a length beyond the file's end.
            header.seconds = static_cast<double>(std::min(length, size - start)) / bytesPerSecond;
            return header;
        } else if (length == 0 && id.front() == '\0') {
            break;
        }
        SDL_RWseek(file, start + length + length % 2, RW_SEEK_SET);
    }
    throwDamaged("its format or its samples are missing");
}

} // namespace

Clip::Clip(const std::string& path, double wholeSeconds) : impl_(std::make_unique<Impl>()) {
    const std::string located = locateFile(path);
    const File file = openFile(located);
    const Mix_MusicType type = typeOf(file.get());
    auto& [music, chunk, seconds] = *impl_;

    const os::QuietStderr quiet; // mpg123 prints errors for a damaged file
    const auto openStream = [&] { return Mix_LoadMUSType_RW(openFile(located).release(), type, SDL_TRUE); };
    if (type == MUS_WAV) {
        const WavHeader header = readWavHeader(file.get());
        seconds = header.seconds;
        // SDL_mixer 2.6 streams fewer kinds of WAV than it decodes, and swaps the sides near a 24-bit one's end.
        if (seconds > wholeSeconds && header.bits != 24) music.reset(openStream());
    } else {
        music.reset(openStream());
        if (!music) throwDamaged(SDL_GetError());
        seconds = Mix_MusicDuration(music.get());
    }
    if (!(seconds > 0)) throw Error("it has no samples");
    if (music && seconds > wholeSeconds) return;

    music.reset();
    if (seconds > maxWholeSeconds)
        throw Error("it is longer than the limit of 5 minutes for a WAV that cannot be streamed; save it as OGG");
    chunk.reset(Mix_LoadWAV_RW(openFile(located).release(), SDL_TRUE));
    if (!chunk) throwDamaged(SDL_GetError());
    const std::span samples = impl_->samples();
    if (samples.empty()) throw Error("it has no samples");
    if (!std::ranges::all_of(samples, [](float sample) { return std::isfinite(sample); }))
        throwDamaged("a sample is not a number");
}

Clip::~Clip() = default;

void Clip::afterLoading(const Listener& listener) const {
    listener({});
}

bool Clip::loaded() const {
    return true;
}

bool Clip::streamed() const {
    return impl_->music != nullptr;
}

double Clip::seconds() const {
    return impl_->seconds;
}

} // namespace limner
