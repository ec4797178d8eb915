#include "synthesizer.hpp"

#include "sound_limits.hpp"

#include <limner/random.hpp>
#include <limner/trig.hpp>

#include <algorithm>
#include <cmath>

namespace limner {
namespace {

constexpr double synthPeak = 0.35; // so that a few at once do not clip
constexpr double fullTurn = 2 * trig::pi;

Synth checkedSynth(Synth synth) {
    const auto check = [&synth](double Synth::* field, const SoundLimit& limit) {
        synth.*field = limit(synth.*field, Synth().*field);
    };
    check(&Synth::frequency, {"a Synth's frequency", 1, 20000});
    check(&Synth::slide, {"a Synth's slide, in octaves,", -10, 10});
    check(&Synth::ms, {"a Synth's ms", 1, 10000});
    check(&Synth::attack, {"a Synth's attack", 0, 10000});
    check(&Synth::sustain, {"a Synth's sustain", 0, 1});
    check(&Synth::step, {"a Synth's step, in semitones,", -48, 48});
    check(&Synth::stepAt, {"a Synth's stepAt", 0, 10000});
    check(&Synth::vibrato, {"a Synth's vibrato, in semitones,", 0, 48});
    check(&Synth::vibratoRate, {"a Synth's vibratoRate", 0, 1000});
    check(&Synth::duty, {"a Synth's duty", 0, 1});
    check(&Synth::lowPass, {"a Synth's lowPass", 0, 20000});
    return synth;
}

/// PolyBLEP: what to add near a rising edge at phase 0 to round it off, since a sharp edge would alias.
double polyBlep(double phase, double increment) {
    if (phase < increment) return -(1 - phase / increment) * (1 - phase / increment);
    if (phase > 1 - increment) return (1 + (phase - 1) / increment) * (1 + (phase - 1) / increment);
    return 0;
}

class Oscillator {
public:
    Oscillator(Waveform wave, double duty) : wave_(wave), duty_(duty) {}

    /// The next sample, from about -1 to 1.
    double next(double hertz) {
        const double increment = std::min(hertz / synthRate, 0.45);
        const double sample = sampleAt(increment);
        phase_ += increment;
        if (std::floor(phase_ * noiseSteps) != std::floor((phase_ - increment) * noiseSteps))
            noise_ = random_.range(-1, 1);
        phase_ -= std::floor(phase_);
        return sample;
    }

private:
    /// Noise holds each random value for a part of a cycle, as old consoles' did, and so has a pitch.
    static constexpr double noiseSteps = 8;

    double sampleAt(double increment) const {
        switch (wave_) {
        case Waveform::Sine: return trig::sin(fullTurn * phase_);
        case Waveform::Triangle: return 1 - 4 * std::abs(phase_ - 0.5);
        case Waveform::Sawtooth: return 2 * phase_ - 1 - polyBlep(phase_, increment);
        case Waveform::Noise: return noise_;
        case Waveform::Square: break;
        }
        const double sinceFall = phase_ - duty_ - std::floor(phase_ - duty_);
        const double pulse = (phase_ < duty_ ? 1 : -1) + polyBlep(phase_, increment) - polyBlep(sinceFall, increment);
        return (pulse - (2 * duty_ - 1)) / (2 * std::max(duty_, 1 - duty_)); // centred on 0, or it would thump
    }

    Waveform wave_;
    double duty_;
    double phase_ = 0;
    Random random_;
    double noise_ = 0;
};

double envelopeAt(const Synth& synth, double ms) {
    const double attack = std::min(synth.attack, synth.ms);
    if (ms < attack) return ms / attack;
    const double decay = (synth.ms - attack) * (1 - synth.sustain);
    const double left = synth.ms - ms;
    return left < decay ? (left / decay) * (left / decay) : 1;
}

double hertzAt(const Synth& synth, double ms) {
    const double semitones =
        (ms >= synth.stepAt ? synth.step : 0) + synth.vibrato * trig::sin(fullTurn * synth.vibratoRate * ms / 1000);
    return synth.frequency * std::exp2(synth.slide * ms / synth.ms + semitones / 12);
}

} // namespace

std::vector<float> synthesize(const Synth& synth) {
    const Synth safe = checkedSynth(synth);
    std::vector<float> samples(static_cast<std::size_t>(safe.ms * synthRate / 1000));
    Oscillator oscillator(safe.wave, safe.duty);
    const double cutoff = fullTurn * safe.lowPass / synthRate;
    const double smoothing = cutoff > 0 ? cutoff / (1 + cutoff) : 1; // of a one-pole filter
    double filtered = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const double ms = 1000.0 * static_cast<double>(i) / synthRate;
        filtered += smoothing * (oscillator.next(hertzAt(safe, ms)) - filtered);
        samples[i] = static_cast<float>(synthPeak * envelopeAt(safe, ms) * filtered);
    }
    return samples;
}

Synth Synth::coin() {
    return {.frequency = 988, .ms = 320, .sustain = 0.25, .step = 5, .stepAt = 70};
}

Synth Synth::jump() {
    return {.frequency = 240, .slide = 1.4, .ms = 190, .sustain = 0.4, .duty = 0.3};
}

Synth Synth::hit() {
    return {.wave = Waveform::Noise, .frequency = 700, .slide = -2.5, .ms = 140, .attack = 0, .sustain = 0.2};
}

Synth Synth::laser() {
    return {.wave = Waveform::Sawtooth, .frequency = 1500, .slide = -2.8, .ms = 200};
}

Synth Synth::explosion() {
    return {.wave = Waveform::Noise, .frequency = 260, .slide = -2.5, .ms = 750, .sustain = 0.15, .lowPass = 2400};
}

Synth Synth::powerUp() {
    return {.frequency = 330, .slide = 1.6, .ms = 480, .sustain = 0.55, .vibrato = 2, .vibratoRate = 16, .duty = 0.4};
}

Synth Synth::blip() {
    return {.frequency = 740, .ms = 60, .sustain = 0.5, .lowPass = 4000};
}

} // namespace limner
