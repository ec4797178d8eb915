#pragma once

#include <cstdint>

namespace limner {

enum class Waveform : std::uint8_t { Square, Sine, Triangle, Sawtooth, Noise };

/// A small sound effect that is made from numbers, and needs no file. Give it to a Sound in place of a path.
struct Synth {
    Waveform wave = Waveform::Square;
    double frequency = 440;  ///< In hertz, at the start. Noise is brighter the higher this is.
    double slide = 0;        ///< Octaves by which the pitch has risen at the end. Below 0 it falls.
    double ms = 150;         ///< The whole length, up to 10 seconds.
    double attack = 2;       ///< Milliseconds in which it swells from silence.
    double sustain = 0.3;    ///< The share of the rest, from 0 to 1, that is at full volume. It then dies away.
    double step = 0;         ///< Semitones by which the pitch jumps at `stepAt`, for a second note.
    double stepAt = 0;       ///< In milliseconds.
    double vibrato = 0;      ///< Semitones by which the pitch wavers each way.
    double vibratoRate = 12; ///< In hertz.
    double duty = 0.5;       ///< The share of a square wave that is high. Nearer 0 or 1 it is thinner.
    double lowPass = 0;      ///< Muffles what is above this many hertz. 0 muffles nothing.

    /// Ready-made effects, to use as they are or to change.
    static Synth coin();
    static Synth jump();
    static Synth hit();
    static Synth laser();
    static Synth explosion();
    static Synth powerUp();
    static Synth blip();
};

} // namespace limner
