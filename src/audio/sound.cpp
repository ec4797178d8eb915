#include <limner/sound.hpp>

#include "live_files.hpp"
#include "mixer.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <utility>

namespace limner {

Sound::Sound(std::string_view path, const SoundOptions& options) : Sound(path, options, nullptr, false) {}

Sound::Sound(std::string_view path, const SoundOptions& options, std::shared_ptr<const Volumes> volumes, bool music) {
    try {
        mixer_ = Mixer::shared();
    } catch (const Error& error) {
        report(std::string("cannot start the sound: ") + error.what());
        return;
    }
    source_ = std::make_shared<SoundSource>();
    source_->path = path;
    source_->volumes = std::move(volumes);
    source_->volume = checkedVolume(options.volume, 1);
    source_->loop = options.loop;
    source_->music = music;
    source_->load(music ? 0 : SoundSource::shortSeconds);
    if (filesAreLive()) {
        onFileChange(source_->path, source_, [&mixer = *mixer_, &source = *source_] {
            mixer.reload(source);
            return true;
        });
    }
    if (options.autoplay) mixer_->autoplay(source_);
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

void Sound::play(std::optional<double> volume) {
    if (source_) mixer_->play(source_, checkedVolume(volume.value_or(source_->volume), source_->volume));
}

void Sound::pause() {
    if (source_) mixer_->pause(*source_);
}

void Sound::stop() {
    if (source_) mixer_->stop(*source_);
}

void Sound::setVolume(double volume) {
    if (!source_) return;
    source_->volume = checkedVolume(volume, source_->volume);
    mixer_->applyVolume(*source_);
}

void Sound::setLoop(bool loop) {
    if (!source_) return;
    source_->loop = loop;
    mixer_->applyLoop(*source_);
}

double Sound::volume() const {
    return source_ ? source_->volume : 1;
}

bool Sound::loop() const {
    return source_ && source_->loop;
}

bool Sound::isPlaying() const {
    return source_ && mixer_->isPlaying(*source_);
}

bool Sound::loaded() const {
    return source_ && source_->clip && source_->clip->loaded();
}

} // namespace limner
