#include <limner/sound.hpp>

#include "mixer.hpp"
#include "sound_limits.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {
namespace {

/// The living managers, oldest first. Leaked, since a global manager may be destroyed after this file's statics.
std::vector<SoundManager*>& managers() {
    static auto& all = *new std::vector<SoundManager*>;
    return all;
}

void callNewestManager(auto member, auto... arguments) {
    if (!managers().empty()) std::invoke(member, managers().back(), arguments...);
}

} // namespace

SoundManager::SoundManager() : volumes_(std::make_shared<Volumes>()) {
    managers().push_back(this);
}

SoundManager::~SoundManager() {
    std::erase(managers(), this);
}

Sound& SoundManager::load(std::string_view name, std::string_view path, const SoundOptions& options) {
    return add(name, std::make_shared<SoundSource>(path, options, isMusicName(name)));
}

Sound& SoundManager::load(std::string_view name, const Synth& synth, const SoundOptions& options) {
    return add(name, std::make_shared<SoundSource>(synth, options, isMusicName(name)));
}

Sound& SoundManager::add(std::string_view name, std::shared_ptr<SoundSource> source) {
    Sound& sound = sounds_[std::string(name)];
    sound = {}; // frees its voices, which the new sound may need at once
    if (currentMusic_ == name) currentMusic_.reset();
    source->volumes = volumes_;
    sound = Sound(std::move(source));
    if (sound.mixer_) mixer_ = sound.mixer_;
    return sound;
}

void SoundManager::unload(std::string_view name) {
    if (!find(name)) return;
    if (currentMusic_ == name) currentMusic_.reset();
    sounds_.erase(sounds_.find(name));
}

void SoundManager::preload(const std::vector<File>& files, const std::function<void()>& done) {
    const auto pending = std::make_shared<std::size_t>(1);
    const auto finishOne = [pending, done, volumes = volumes_] {
        const auto isThis = [&](const SoundManager* manager) { return manager->volumes_ == volumes; };
        if (--*pending == 0 && done && std::any_of(managers().begin(), managers().end(), isThis)) done();
    };
    for (const File& file : files) {
        const std::shared_ptr<SoundSource> source = load(file.name, file.path, file.options).source_;
        if (!source || !source->clip) continue;
        ++*pending;
        // The callback holds the source, so it runs even if the name is given to another file meanwhile.
        source->clip->afterLoading([finishOne, source](std::string_view) { finishOne(); });
    }
    finishOne();
}

Sound* SoundManager::find(std::string_view name) {
    if (const auto found = sounds_.find(name); found != sounds_.end()) return &found->second;
    report("there is no sound named " + inQuotes(name) + "; load it first");
    return nullptr;
}

void SoundManager::play(std::string_view name, double volume) {
    if (Sound* sound = find(name)) sound->play(volume);
}

void SoundManager::play(std::string_view name, const PlayOptions& options) {
    if (Sound* sound = find(name)) sound->play(options);
}

void SoundManager::stop(std::string_view name) {
    if (Sound* sound = find(name)) sound->stop();
}

void SoundManager::playMusic(std::string_view name, bool loop) {
    Sound* sound = find(name);
    if (!sound) return;
    stopMusic();
    sound->stop();
    startMusic(name, *sound, loop, 0);
}

void SoundManager::crossFade(std::string_view name, double ms, bool loop) {
    Sound* sound = find(name);
    if (!sound) return;
    if (currentMusic_ != name) fadeOutMusic(ms);
    startMusic(name, *sound, loop, ms);
}

void SoundManager::startMusic(std::string_view name, Sound& sound, bool loop, double fadeMs) {
    currentMusic_ = name;
    if (!sound.source_) return;
    sound.source_->options.loop = loop;
    sound.mixer_->playMusic(sound.source_, fadeSeconds(fadeMs));
}

void SoundManager::stopMusic() {
    if (Sound* music = currentMusic()) music->stop();
    if (mixer_) mixer_->stopFadingMusic(*volumes_);
    currentMusic_.reset();
}

void SoundManager::fadeOutMusic(double ms) {
    if (Sound* music = currentMusic()) music->fadeOut(ms);
    currentMusic_.reset();
}

Sound* SoundManager::currentMusic() {
    const auto found = currentMusic_ ? sounds_.find(*currentMusic_) : sounds_.end();
    return found == sounds_.end() ? nullptr : &found->second;
}

void SoundManager::applyVolumes() {
    if (mixer_) mixer_->update();
}

void SoundManager::mute() {
    volumes_->muted = true;
    applyVolumes();
}

void SoundManager::unmute() {
    volumes_->muted = false;
    applyVolumes();
}

void SoundManager::setMasterVolume(double volume) {
    volumes_->master = checkedVolume(volume, volumes_->master);
    applyVolumes();
}

void SoundManager::setMusicVolume(double volume) {
    volumes_->music = checkedVolume(volume, volumes_->music);
    applyVolumes();
}

void SoundManager::setSFXVolume(double volume) {
    volumes_->sfx = checkedVolume(volume, volumes_->sfx);
    applyVolumes();
}

void SoundManager::setGroupVolume(std::string_view group, double volume) {
    volumes_->groups.insert_or_assign(std::string(group), checkedVolume(volume, groupVolume(group)));
    applyVolumes();
}

double SoundManager::groupVolume(std::string_view group) const {
    return volumes_->ofGroup(group);
}

void SoundManager::stopGroup(std::string_view group) {
    bool exists = false;
    for (auto& [name, sound] : sounds_) {
        if (!sound.source_ || sound.source_->options.group != group) continue;
        exists = true;
        sound.stop();
    }
    if (!exists) report("no sound is in the group " + inQuotes(group) + "; load one with that `group` first");
}

bool SoundManager::muted() const {
    return volumes_->muted;
}

double SoundManager::masterVolume() const {
    return volumes_->master;
}

double SoundManager::musicVolume() const {
    return volumes_->music;
}

double SoundManager::sfxVolume() const {
    return volumes_->sfx;
}

namespace move::sound {

void play(std::string_view name, double volume) {
    play(name, PlayOptions{.volume = volume});
}

void play(std::string_view name, const PlayOptions& options) {
    if (!managers().empty()) managers().back()->play(name, options);
}

void playMusic(std::string_view name, bool loop) {
    callNewestManager(&SoundManager::playMusic, name, loop);
}

void stopMusic() {
    callNewestManager(&SoundManager::stopMusic);
}

void setMasterVolume(double volume) {
    callNewestManager(&SoundManager::setMasterVolume, volume);
}

void setMusicVolume(double volume) {
    callNewestManager(&SoundManager::setMusicVolume, volume);
}

void setSFXVolume(double volume) {
    callNewestManager(&SoundManager::setSFXVolume, volume);
}

void mute() {
    callNewestManager(&SoundManager::mute);
}

void unmute() {
    callNewestManager(&SoundManager::unmute);
}

} // namespace move::sound
} // namespace limner
