#pragma once

#include "audio_output.hpp"

#include <memory>
#include <string>

namespace limner {

/// A SoundManager's volumes. They are shared with its sounds, which may outlive it.
struct Volumes {
    double master = 1;
    double music = 0.7;
    double sfx = 0.8;
    bool muted = false;
};

/// The state of a Sound. Its voices share it, so that they may outlive the Sound.
struct SoundSource {
    /// The longest sound that is worth decoding whole: 11 MB of samples.
    static constexpr double shortSeconds = 30;

    std::string path;
    std::unique_ptr<const Clip> clip;       ///< Null if the file failed at once.
    std::shared_ptr<const Volumes> volumes; ///< Null outside a SoundManager.
    double volume = 1;
    bool loop = false;
    bool music = false; ///< Whether its name starts with "music_".

    /// Opens the file, to be streamed if it lasts over `wholeSeconds`. Reports a failure.
    void load(double wholeSeconds);
};

/// Whether a SoundManager's sound of this name takes the music volume.
constexpr bool isMusicName(std::string_view name) {
    return name.starts_with("music_");
}

/// Clamps `wanted` to the range 0 to 1. NaN is reported, and returns `otherwise`.
double checkedVolume(double wanted, double otherwise);

} // namespace limner
