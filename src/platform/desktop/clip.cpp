#include "desktop/clip_impl.hpp"
#include "game_files.hpp"
#include "strings.hpp"

#include <algorithm>
#include <cmath>

namespace limner {
namespace {

/// A short file at a very high rate is streamed too.
constexpr auto maxWholeFrames = static_cast<std::int64_t>(Clip::shortSeconds * 96000);

} // namespace

Clip::Clip(const std::string& path, ClipUse use) : impl_(std::make_unique<Impl>()) {
    const std::string file = fullPath(path);
    SoundDecoder decoder(file);
    const std::int64_t frameCount = decoder.countFrames(maxWholeFrames);
    impl_->rate = decoder.rate();
    impl_->seconds = static_cast<double>(frameCount) / decoder.rate();
    const bool streams = use.music || impl_->seconds > shortSeconds || frameCount > maxWholeFrames;

    // Of a stream, one frame shows that it can be decoded.
    std::vector<StereoFrame> frames(streams ? 1 : std::max<std::int64_t>(frameCount, 0));
    frames.resize(decoder.read(0, frames));
    if (frames.empty()) throw Error("it has no samples");
    if (streams) {
        impl_->streamedFile = file;
        return;
    }
    const auto isFinite = [](StereoFrame frame) { return std::isfinite(frame.left) && std::isfinite(frame.right); };
    if (!std::ranges::all_of(frames, isFinite)) throw Error("it is damaged (a sample is not a number)");
    impl_->frames = std::move(frames);
}

Clip::Clip(std::span<const float> samples, int rate) : impl_(std::make_unique<Impl>()) {
    impl_->rate = rate;
    impl_->seconds = static_cast<double>(samples.size()) / rate;
    impl_->frames.reserve(samples.size());
    for (const float sample : samples) impl_->frames.push_back({sample, sample});
}

Clip::~Clip() = default;

void Clip::afterLoading(const Listener& listener) const {
    listener({});
}

bool Clip::loaded() const {
    return true;
}

double Clip::seconds() const {
    return impl_->seconds;
}

} // namespace limner
