#include "audio/listening.hpp"
#include "synthesizer.hpp"

namespace limner {
namespace {

using Synths = Listening;

/// A tenth of a second, from that millisecond on.
std::vector<float> tenthAt(const std::vector<float>& samples, int ms) {
    const auto first = samples.begin() + ms * synthRate / 1000;
    return {first, first + synthRate / 10};
}

double peakOf(const std::vector<float>& samples) {
    const auto [low, high] = std::ranges::minmax(samples);
    return std::max(-low, high);
}

TEST_F(Synths, PlayAtTheirFrequencyForTheirLength) {
    sounds.setSFXVolume(1);
    const Sound& sound = sounds.load("beep", {.wave = Waveform::Sine, .frequency = 880, .ms = 500, .sustain = 1});
    sounds.play("beep", {.volume = 0.5});
    EXPECT_NEAR(amplitude(hear(4410), 880), 0.35 * 0.5, 0.001);
    hear(outputRate / 2);
    EXPECT_TRUE(sound.loaded() && !sound.isPlaying());
}

TEST_F(Synths, EachWaveHasItsHarmonics) {
    const auto harmonics = [](Waveform wave) {
        const auto samples = tenthAt(synthesize({.wave = wave, .frequency = 200, .sustain = 1}), 10);
        const double first = amplitude(samples, 200);
        return std::array{amplitude(samples, 400) / first, amplitude(samples, 600) / first};
    };
    const auto near = [](double value) { return testing::DoubleNear(value, 0.01); };
    EXPECT_THAT(harmonics(Waveform::Sine), ElementsAre(near(0), near(0)));
    EXPECT_THAT(harmonics(Waveform::Square), ElementsAre(near(0), near(1 / 3.0)));
    EXPECT_THAT(harmonics(Waveform::Triangle), ElementsAre(near(0), near(1 / 9.0)));
    EXPECT_THAT(harmonics(Waveform::Sawtooth), ElementsAre(near(1 / 2.0), near(1 / 3.0)));
}

TEST_F(Synths, ASlideIsInOctavesAndAStepInSemitones) {
    Synth synth{.wave = Waveform::Sine, .frequency = 100, .ms = 10000, .sustain = 1};
    synth.slide = 2;
    EXPECT_NEAR(amplitude(tenthAt(synthesize(synth), 4950), 200), 0.35, 0.01);
    synth.slide = 0;
    synth.step = 12;
    synth.stepAt = 200;
    const auto samples = synthesize(synth);
    EXPECT_NEAR(amplitude(tenthAt(samples, 100), 100), 0.35, 0.01);
    EXPECT_NEAR(amplitude(tenthAt(samples, 200), 200), 0.35, 0.01);
}

TEST_F(Synths, EachPresetIsHeardAndEndsInSilence) {
    for (const Synth& synth : {Synth::coin(), Synth::jump(), Synth::hit(), Synth::laser(), Synth::explosion(),
                               Synth::powerUp(), Synth::blip()}) {
        const auto samples = synthesize(synth);
        EXPECT_NEAR(peakOf(samples), 0.3, 0.1);
        EXPECT_NEAR(samples.back(), 0, 0.001);
    }
}

TEST_F(Synths, BadNumbersAreReportedAndGiveSafeSamples) {
    EXPECT_EQ(synthesize({.frequency = notANumber, .ms = 1e12}).size(), 10 * synthRate);
    EXPECT_THAT(takeReports(), ElementsAre(HasSubstr("frequency is NaN"), HasSubstr("ms is out of range")));
    for (const double bad : {notANumber, infinity, -infinity, 0.0}) {
        for (const Waveform wave : {Waveform::Square, Waveform::Sawtooth, Waveform::Noise}) {
            const auto samples = synthesize({wave, bad, bad, 20, bad, bad, bad, bad, bad, bad, bad, bad});
            EXPECT_THAT(samples, testing::Each(testing::FloatNear(0, 0.5))) << bad;
        }
    }
    takeReports();
}

} // namespace
} // namespace limner
