#pragma once

#include "audio_output.hpp"

#include <limner/sound.hpp>

#include <map>
#include <memory>
#include <optional>
#include <string>

namespace limner {

/// A SoundManager's volumes. They are shared with its sounds, which may outlive it.
struct Volumes {
    double master = 1;
    double music = 0.7;
    double sfx = 0.8;
    std::map<std::string, double, std::less<>> groups;
    bool muted = false;

    double ofGroup(std::string_view group) const {
        const auto found = groups.find(group);
        return found == groups.end() ? 1 : found->second;
    }
};

/// The state of a Sound. Its voices share it, so that they may outlive the Sound.
struct SoundSource {
    /// Opens the file, and reports a failure.
    SoundSource(std::string_view file, const SoundOptions& given, bool isMusic);
    SoundSource(const Synth& synth, const SoundOptions& given, bool isMusic);

    /// Opens the file anew. Throws an Error that gives the cause.
    std::unique_ptr<const Clip> openClip() const;
    /// What a message calls it.
    std::string title() const;

    std::optional<std::string> path; ///< None for a Synth.
    SoundOptions options;            ///< As the Sound's setters have left them.
    std::optional<Point> place;
    bool music;                             ///< Whether its name starts with "music_".
    std::unique_ptr<const Clip> clip;       ///< Null if the file failed at once.
    std::shared_ptr<const Volumes> volumes; ///< Null outside a SoundManager.
};

/// Whether a SoundManager's sound of this name takes the music volume.
constexpr bool isMusicName(std::string_view name) {
    return name.starts_with("music_");
}

} // namespace limner
