// Pitch, pan, fades and groups.
#include "audio/listening.hpp"

#include <set>

namespace limner {
namespace {

using Pitch = Listening;
using Pan = Listening;
using Fades = Listening;
using Groups = Listening;
using BadNumbers = Listening;

/// How many samples lie between two levels, which is the length of a fade from one to the other.
double framesBetween(const std::vector<float>& samples, float low, float high) {
    return std::ranges::count_if(samples, [=](float sample) { return sample > low && sample < high; });
}

TEST_F(Pitch, ScalesTheFrequencyAsItPlays) {
    Sound sound(tone(400), {.loop = true, .autoplay = true, .pitch = 1.5});
    EXPECT_NEAR(amplitude(hear(4410), 600), 0.5, 0.001);
    sound.setPitch(0.25);
    EXPECT_NEAR(amplitude(hear(4410), 100), 0.5, 0.001);
    sound.play({.pitch = 2});
    EXPECT_NEAR(amplitude(hear(4410), 800), 0.5, 0.001);
    EXPECT_EQ(sound.pitch(), 0.25);
}

TEST_F(Pitch, VariesWithinItsShareForEachPlaying) {
    Sound sound(steady(0.5, 1000), {.pitchVariation = 0.2});
    std::set<double> lengths;
    for (int i = 0; i < 20; ++i) {
        sound.play();
        lengths.insert(framesBetween(listener.take(listener.lag() + 1300), 0.25, 1));
    }
    EXPECT_GT(lengths.size(), 10);
    EXPECT_THAT(lengths, testing::Each(testing::AllOf(testing::Ge(1000 / 1.2 - 1), testing::Le(1000 / 0.8 + 1))));
}

TEST_F(Pan, TurnsDownTheFarSideWithoutAClick) {
    Sound sound(steady(0.5), {.loop = true, .autoplay = true, .pan = 0.75});
    EXPECT_THAT((std::array{level(0), level(1)}), ElementsAre(0.125, 0.5));
    sound.setPan(-1);
    EXPECT_LT(largestStep(listener.take(listener.lag(), 1)), 0.01);
    EXPECT_THAT((std::array{level(0), level(1)}), ElementsAre(0.5, 0));
}

TEST_F(Fades, InToAndOutAreLinearAndTakeTheirTime) {
    Sound sound(steady(1), {.volume = 0.5, .loop = true});
    sound.play({.fadeIn = 100});
    auto heard = listener.take(listener.lag() + 4410);
    EXPECT_NEAR(framesBetween(heard, 0, 0.5), 4410, 2);
    EXPECT_NEAR(largestStep(heard), 0.5 / 4410, 1e-6);

    sound.fadeTo(1, 200);
    EXPECT_NEAR(framesBetween(listener.take(listener.lag() + 8820), 0.5, 1), 8820, 2);

    sound.fadeOut(50);
    EXPECT_TRUE(sound.isPlaying());
    EXPECT_NEAR(framesBetween(listener.take(listener.lag() + 2205), 0, 1), 2205, 2);
    EXPECT_EQ(level(), 0);
    EXPECT_FALSE(sound.isPlaying());
    EXPECT_EQ(sound.volume(), 1);
}

TEST_F(Fades, MayBeAskedForInEveryTickAndPlayingAgainEndsAFadeOut) {
    Sound sound(steady(0.5), {.loop = true});
    for (int tick = 0; tick < 20; ++tick, listener.take(735)) sound.play({.fadeIn = 100});
    EXPECT_EQ(level(), 0.5);
    sound.fadeOut(1000);
    EXPECT_LT(hear(1).front(), 0.5);
    sound.play();
    EXPECT_EQ(level(), 0.5);
    for (int tick = 0; tick < 20; ++tick, listener.take(735)) sound.fadeOut(100);
    EXPECT_FALSE(sound.isPlaying());
}

TEST_F(Fades, OutliveTheirSound) {
    Sound(steady(0.5), {.loop = true, .autoplay = true}).fadeOut(0);
    EXPECT_EQ(level(), 0);
    {
        Sound sound(steady(0.5), {.loop = true, .autoplay = true});
        EXPECT_EQ(level(), 0.5);
        sound.fadeOut(500);
    }
    EXPECT_GT(hear(1).front(), 0.25);
    hear(outputRate / 2);
}

TEST_F(Fades, ACrossFadeOverlapsTwoStreams) {
    sounds.setMusicVolume(1);
    sounds.preload({{"music_a", tone(400)}, {"music_b", tone(1000)}});
    sounds.playMusic("music_a");
    hear(1);
    sounds.crossFade("music_b", 4000);
    EXPECT_EQ(sounds.currentMusic(), &sounds.sounds().at("music_b"));
    listener.take(2 * outputRate - 2205 - listener.lag() / 2);
    const auto halfWay = listener.take(4410);
    EXPECT_NEAR(amplitude(halfWay, 400), 0.25, 0.02);
    EXPECT_NEAR(amplitude(halfWay, 1000), 0.25, 0.02);
    hear(2 * outputRate);
    EXPECT_NEAR(amplitude(hear(4410), 1000), 0.5, 0.001);
    EXPECT_FALSE(sounds.sounds().at("music_a").isPlaying());
}

TEST_F(Fades, ACrossFadeToMusicThatIsSoundingDoesNotRestartIt) {
    sounds.setMusicVolume(1);
    sounds.preload({{"music_a", scratch.write("ramp.wav", rampWav(100000))}, {"music_b", steady(0)}});
    sounds.playMusic("music_a");
    hear(20000);
    sounds.crossFade("music_a", 1000);
    EXPECT_GT(places(hear(1)).at(0), 20000);
    sounds.crossFade("music_b", 1000);
    hear(10000);
    sounds.crossFade("music_a", 50);
    hear(2205);
    EXPECT_GT(places(hear(1)).at(0), 32000);
}

TEST_F(Fades, StopMusicEndsMusicThatIsFadingOut) {
    sounds.load("music_a", steady(0.5));
    sounds.playMusic("music_a");
    hear(1);
    sounds.fadeOutMusic(60'000);
    EXPECT_EQ(sounds.currentMusic(), nullptr);
    EXPECT_GT(hear(1).front(), 0.3);
    sounds.stopMusic();
    EXPECT_EQ(level(), 0);
}

TEST_F(Groups, HaveAVolumeAndStopTogether) {
    sounds.setSFXVolume(1);
    sounds.load("rain", steady(0.5), {.loop = true, .autoplay = true, .group = "weather"});
    sounds.load("wind", steady(0.25), {.loop = true, .autoplay = true, .group = "weather"});
    sounds.load("hum", steady(0.125), {.loop = true, .autoplay = true});
    sounds.setGroupVolume("weather", 0.5);
    EXPECT_EQ(level(), 0.5);
    EXPECT_THAT((std::array{sounds.groupVolume("weather"), sounds.groupVolume("other")}), ElementsAre(0.5, 1));
    sounds.stopGroup("weather");
    sounds.stopGroup("wether");
    EXPECT_EQ(level(), 0.125);
    EXPECT_THAT(takeReports(), ElementsAre(HasSubstr("no sound is in the group \"wether\"")));
}

TEST_F(Groups, UnloadForgetsASoundAndStopsItsMusic) {
    sounds.load("music_a", steady(0.5));
    sounds.playMusic("music_a");
    sounds.unload("music_a");
    EXPECT_EQ(level(), 0);
    EXPECT_TRUE(sounds.sounds().empty() && !sounds.currentMusic());
    sounds.unload("music_a");
    EXPECT_THAT(takeReports(), ElementsAre(HasSubstr("no sound named \"music_a\"")));
}

TEST_F(BadNumbers, AreNamed) {
    const std::string path = steady(0.5);
    Sound sound(path, {.pitch = 0, .loopStart = 0.5, .loopEnd = 0.25});
    const Sound late(path, {.loopStart = 500});
    sound.setPan(notANumber);
    sound.setPlace(Point{infinity, 0});
    sound.fadeOut(-1);
    EXPECT_EQ(sound.pitch(), 1.0 / 16);
    EXPECT_THAT(takeReports(), ElementsAre(HasSubstr("a pitch is out of range"), HasSubstr("loopEnd is not after"),
                                           HasSubstr("is past its end"), HasSubstr("a pan is NaN"),
                                           HasSubstr("place is NaN or infinite"), HasSubstr("a fade's length")));
}

TEST_F(BadNumbers, NeverReachTheSpeakers) {
    const std::string path = steady(0.5, 100);
    for (const double bad : {notANumber, infinity, -infinity, 1e300, -1.0, 1e-300}) {
        for (const char* name : {"whole", "music_streamed"}) {
            Sound& sound = sounds.load(name, path, {1, true, false, bad, bad, bad, "", bad, bad, bad});
            sound.play({bad, bad, bad, Point{bad, bad}, bad});
            sound.fadeTo(bad, bad);
            sounds.crossFade(name, bad);
            EXPECT_THAT(hear(600), testing::Each(testing::AllOf(testing::Ge(0), testing::Le(1)))) << bad;
        }
    }
    sounds.stopMusic(); // some of it would take an hour to fade
    takeReports();
}

} // namespace
} // namespace limner
