#include <limner/sound.hpp>

#include "live_files.hpp"
#include "mixer.hpp"
#include "sound_limits.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <utility>

namespace limner {

Sound::Sound(std::string_view path, const SoundOptions& options)
    : Sound(std::make_shared<SoundSource>(path, options, false)) {}

Sound::Sound(const Synth& synth, const SoundOptions& options)
    : Sound(std::make_shared<SoundSource>(synth, options, false)) {}

Sound::Sound(std::shared_ptr<SoundSource> source) {
    try {
        mixer_ = Mixer::shared();
    } catch (const Error& error) {
        report(std::string("cannot start the sound: ") + error.what());
        return;
    }
    source_ = std::move(source);
    if (const auto& path = source_->path; path && filesAreLive()) {
        onFileChange(*path, source_, [&mixer = *mixer_, &changed = *source_] {
            mixer.reload(changed);
            return true;
        });
    }
    if (source_->options.autoplay) mixer_->autoplay(source_);
}

Sound& Sound::operator=(Sound&& other) noexcept {
    Sound taken(std::move(other));
    std::swap(mixer_, taken.mixer_);
    std::swap(source_, taken.source_);
    return *this;
}

Sound::~Sound() {
    if (source_) mixer_->stopOwnedVoices(*source_);
}

void Sound::play(double volume) {
    play(PlayOptions{.volume = volume});
}

void Sound::play(const PlayOptions& options) {
    if (source_) mixer_->play(source_, options);
}

void Sound::pause() {
    if (source_) mixer_->pause(*source_);
}

void Sound::stop() {
    if (source_) mixer_->stop(*source_);
}

void Sound::setVolume(double volume) {
    fadeTo(volume, 0);
}

void Sound::setLoop(bool loop) {
    if (!source_) return;
    source_->options.loop = loop;
    mixer_->applyLoop(*source_);
}

void Sound::setPitch(double pitch) {
    if (!source_) return;
    source_->options.pitch = checkedPitch(pitch, source_->options.pitch);
    mixer_->applyPitch(*source_);
}

void Sound::setPan(double pan) {
    if (!source_) return;
    source_->options.pan = checkedPan(pan, source_->options.pan);
    mixer_->applyPan(*source_);
}

void Sound::setPlace(std::optional<Point> place) {
    if (!source_) return;
    source_->place = checkedPlace(place, source_->place);
    mixer_->applyPlace(*source_);
}

void Sound::fadeTo(double volume, double ms) {
    if (!source_) return;
    source_->options.volume = checkedVolume(volume, source_->options.volume);
    mixer_->applyVolume(*source_, fadeSeconds(ms));
}

void Sound::fadeOut(double ms) {
    if (source_) mixer_->fadeOut(*source_, fadeSeconds(ms));
}

double Sound::volume() const {
    return source_ ? source_->options.volume : 1;
}

bool Sound::loop() const {
    return source_ && source_->options.loop;
}

double Sound::pitch() const {
    return source_ ? source_->options.pitch : 1;
}

double Sound::pan() const {
    return source_ ? source_->options.pan : 0;
}

bool Sound::isPlaying() const {
    return source_ && mixer_->isPlaying(*source_);
}

bool Sound::loaded() const {
    return source_ && source_->clip && source_->clip->loaded();
}

} // namespace limner
