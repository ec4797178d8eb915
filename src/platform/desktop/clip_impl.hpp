#pragma once

#include "audio_output.hpp"
#include "desktop/owned.hpp"

#include <SDL_mixer.h>

#include <span>

namespace limner {

/// Holds either `music` or `chunk`.
struct Clip::Impl {
    Owned<Mix_Music, Mix_FreeMusic> music;
    Owned<Mix_Chunk, Mix_FreeChunk> chunk;
    double seconds = 0;

    /// The chunk's samples, as interleaved stereo at the device's rate.
    std::span<const float> samples() const {
        return {reinterpret_cast<const float*>(chunk->abuf), chunk->alen / sizeof(float)};
    }
};

} // namespace limner
