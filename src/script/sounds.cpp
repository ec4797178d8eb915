// Sounds, straight on the mixer. A SoundManager's names stay in JavaScript, where games read and write them.
#include "mixer.hpp"
#include "stage.hpp"

#include <cmath>

namespace limner::script {
namespace {

using SoundHandle = std::shared_ptr<SoundSource>;
using VolumesHandle = std::shared_ptr<Volumes>;

Mixer& mixer() {
    static auto& one = *new Mixer;
    return one;
}

/// NaN stands for no volume at all: JavaScript has reported any that is not a number.
double volumeOr(double wanted, double otherwise) {
    return std::isnan(wanted) ? otherwise : checkedVolume(wanted, otherwise);
}

} // namespace

LIMNER_EXPORT(newSound) SoundHandle* newSound(int path) {
    auto source = std::make_shared<SoundSource>();
    source->path = host::takeReply(path);
    source->load(SoundSource::shortSeconds);
    return new SoundHandle(std::move(source));
}

/// What is playing plays on, even a loop: the moment at which garbage is collected must not be heard.
LIMNER_EXPORT(freeSound) void freeSound(SoundHandle* sound) {
    if (!mixer().isPlaying(**sound)) mixer().stop(**sound);
    delete sound;
}

/// As in js/limn/sound.ts.
enum class SoundAction : std::uint8_t {
    Play,
    Autoplay,
    PlayMusic,
    Pause,
    Stop,
    Abandon,
    SetVolume,
    SetLoop,
    IsPlaying,
    IsLoaded
};

/// Gives the answer to a question, or else its volume.
LIMNER_EXPORT(sound) double useSound(const SoundHandle& sound, SoundAction action, double value) {
    Mixer& voices = mixer();
    SoundSource& source = *sound;
    switch (action) {
    case SoundAction::Play: voices.play(sound, volumeOr(value, source.volume)); break;
    case SoundAction::Autoplay: voices.autoplay(sound); break;
    case SoundAction::PlayMusic: voices.playMusic(sound); break;
    case SoundAction::Pause: voices.pause(source); break;
    case SoundAction::Stop: voices.stop(source); break;
    case SoundAction::Abandon: voices.abandon(source); break;
    case SoundAction::SetVolume:
        source.volume = volumeOr(value, source.volume);
        voices.applyVolume(source);
        break;
    case SoundAction::SetLoop:
        source.loop = value != 0;
        voices.applyLoop(source);
        break;
    case SoundAction::IsPlaying: return voices.isPlaying(source);
    case SoundAction::IsLoaded: return source.clip && source.clip->loaded();
    }
    return source.volume;
}

LIMNER_EXPORT(newVolumes) VolumesHandle* newVolumes() {
    return new VolumesHandle(std::make_shared<Volumes>());
}

LIMNER_EXPORT(freeVolumes) void freeVolumes(VolumesHandle* volumes) {
    delete volumes;
}

/// Puts a sound under a manager's volumes.
LIMNER_EXPORT(manageSound) void manageSound(const SoundHandle& sound, const VolumesHandle& volumes, int name) {
    sound->volumes = volumes;
    sound->music = isMusicName(host::takeReply(name));
}

/// Sets the master, the music or the effects' volume, and gives it.
LIMNER_EXPORT(setVolumes) double setVolumes(const VolumesHandle& volumes, bool muted, int which, double value) {
    double& volume = which == 0 ? volumes->master : which == 1 ? volumes->music : volumes->sfx;
    volume = volumeOr(value, volume);
    volumes->muted = muted;
    mixer().applyVolumes();
    return volume;
}

} // namespace limner::script
