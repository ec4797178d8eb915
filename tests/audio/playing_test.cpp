#include "audio/listening.hpp"
#include "support/allocations.hpp"

#include <optional>

namespace limner {
namespace {

using Effects = Listening;
using Manager = Listening;

constexpr int voiceLimit = 32;

/// Whether each place follows the one before, in a ramp of `frames` that loops.
bool unbroken(const std::vector<int>& places, int frames) {
    return std::ranges::adjacent_find(places, [&](int a, int b) { return b != (a + 1) % frames; }) == places.end();
}

/// Runs on a sound that is decoded whole, and on one that is streamed.
struct Transport : Listening, testing::WithParamInterface<const char*> {
    Sound& start(int frames, bool loop) {
        sounds.setMusicVolume(1);
        Sound& sound = sounds.load(GetParam(), scratch.write("ramp.wav", rampWav(frames)));
        sounds.playMusic(GetParam(), loop);
        return sound;
    }
};
INSTANTIATE_TEST_SUITE_P(, Transport, testing::Values("whole", "music_streamed"),
                         [](const auto& test) { return test.param; });

TEST_P(Transport, PlaysEachSampleOnceAndEnds) {
    const Sound& sound = start(9001, false);
    EXPECT_TRUE(sound.isPlaying());
    const auto heard = places(listener.take(9001 + listener.lag()));
    EXPECT_EQ(heard.size(), 9001);
    EXPECT_TRUE(unbroken(heard, 9001));
    EXPECT_EQ(level(), 0);
    EXPECT_FALSE(sound.isPlaying());
}

TEST_P(Transport, LoopsWithoutAGapAndPlayingAgainAddsNothing) {
    Sound& sound = start(333, true);
    sound.play();
    const auto heard = places(hear(5000));
    EXPECT_EQ(heard.size(), 5000);
    EXPECT_TRUE(unbroken(heard, 333));
}

TEST_P(Transport, ResumesWhereItPaused) {
    Sound& sound = start(20000, false);
    auto heard = listener.take(5000);
    sound.pause();
    EXPECT_FALSE(sound.isPlaying());
    std::ranges::copy(listener.take(listener.lag()), std::back_inserter(heard));
    EXPECT_EQ(level(), 0);
    sound.play();
    EXPECT_TRUE(sound.isPlaying());
    std::ranges::copy(listener.take(20000), std::back_inserter(heard));
    EXPECT_EQ(places(heard).size(), 20000);
    EXPECT_TRUE(unbroken(places(heard), 20000));
}

TEST_P(Transport, StopSilencesItAndRewinds) {
    Sound& sound = start(20000, false);
    listener.take(5000);
    sound.stop();
    EXPECT_FALSE(sound.isPlaying());
    EXPECT_EQ(level(), 0);
    sounds.playMusic(GetParam());
    EXPECT_EQ(places(listener.take(5000)).at(0), 0);
}

TEST_P(Transport, LoopingChangesAsItPlays) {
    Sound& sound = start(20000, false);
    sound.setLoop(true);
    EXPECT_EQ(places(hear(50000)).size(), 50000);
    sound.pause();
    sound.setLoop(false);
    EXPECT_EQ(level(), 0);
    sound.play();
    hear(20000);
    EXPECT_EQ(level(), 0);
    EXPECT_FALSE(sound.isPlaying());
}

TEST_P(Transport, PlaysItsIntroOnceAndThenLoopsBetweenItsPoints) {
    sounds.setMusicVolume(1);
    const std::string path = scratch.write("ramp.wav", rampWav(20000));
    for (const auto& [start, end] : {std::pair(5000, 15000), {9000, 0}, {4410, 4411}}) {
        const double second = outputRate;
        sounds.load(GetParam(), path, {.loopStart = start / second, .loopEnd = end / second});
        EXPECT_EQ(level(), 0);
        sounds.playMusic(GetParam());
        const auto heard = places(listener.take(50000));
        std::vector<int> expected{0};
        while (expected.size() < heard.size())
            expected.push_back(expected.back() + 1 == (end > 0 ? end : 20000) ? start : expected.back() + 1);
        EXPECT_TRUE(heard.size() > 40000 && heard == expected) << start;
    }
}

TEST_F(Effects, OverlapAndAddUp) {
    Sound a(steady(0.125));
    Sound b(steady(-0.5), {.volume = 0.1, .autoplay = true});
    for (int i = 0; i < 3; ++i) a.play();
    a.play(0.5);
    EXPECT_THAT(level(), isAbout(3.5 * 0.125 - 0.05));
    a.stop();
    EXPECT_THAT(level(), isAbout(-0.05));
    b.setVolume(0.5);
    EXPECT_THAT(level(), isAbout(-0.25));
    b.stop();
}

TEST_F(Effects, OnlyTheWholeSumIsClipped) {
    Sound up(steady(0.75));
    up.play();
    up.play();
    EXPECT_EQ(level(), 1);
    const Sound down(steady(-0.625), {.loop = true, .autoplay = true});
    EXPECT_EQ(level(), 0.875);
    up.stop();
}

TEST_F(Effects, AChangeOfVolumeDoesNotClick) {
    Sound sound(steady(1), {.loop = true, .autoplay = true});
    EXPECT_EQ(level(), 1);
    sound.setVolume(0);
    const auto heard = listener.take(listener.lag() + 1);
    EXPECT_EQ(heard.back(), 0);
    EXPECT_EQ(std::ranges::adjacent_find(heard, [](float a, float b) { return a - b > 0.01; }), heard.end());
}

TEST_F(Effects, RapidFireStealsItsOwnOldestVoices) {
    Sound speech(steady(0.25), {.autoplay = true});
    Sound shot(steady(0.01));
    for (int i = 0; i < 100; ++i) shot.play(i < 100 - (voiceLimit - 1) ? 1 : 0.5);
    EXPECT_THAT(level(), isAbout(0.25 + (voiceLimit - 1) * 0.005));
    speech.stop();
    shot.stop();
}

TEST_F(Effects, NeverTakeTheVoiceOfALoopOrOfMusic) {
    sounds.load("jingle", steady(0.5));
    sounds.playMusic("jingle", false);
    const std::string hum = steady(0.01, 100);
    std::vector<Sound> loops;
    for (int i = 1; i < voiceLimit; ++i) loops.emplace_back(hum, SoundOptions{.loop = true, .autoplay = true});
    const Sound late(steady(-0.5), {.autoplay = true});
    EXPECT_FALSE(late.isPlaying());
    EXPECT_THAT(level(), isAbout(0.5 * 0.7 + (voiceLimit - 1) * 0.01));
    EXPECT_THAT(takeReports(), ElementsAre(HasSubstr("all 32 voices")));
}

TEST_F(Effects, ADestroyedEffectPlaysOutButALoopStops) {
    Sound(steady(0.25, 10000)).play();
    Sound(steady(0.5), {.loop = true}).play();
    EXPECT_EQ(level(), 0.25);
    hear(10000);
}

TEST_F(Effects, AMovedSoundKeepsItsVoiceAndAReplacedOneLosesIt) {
    Sound first(steady(0.25), {.loop = true, .autoplay = true});
    Sound second(steady(0.5), {.loop = true, .autoplay = true});
    second = std::move(first);
    first.stop(); // NOLINT(bugprone-use-after-move): it must be harmless
    EXPECT_FALSE(first.loaded());
    EXPECT_TRUE(second.isPlaying());
    EXPECT_EQ(level(), 0.25);
}

TEST_F(Effects, PlayingAllocatesNothing) {
    const char* name = "a name too long for a short string";
    sounds.load(name, steady(0.01));
    hear(1);
    const std::size_t before = allocationCount();
    for (int i = 0; i < 200; ++i) {
        move::sound::play(name);
        sounds.setSFXVolume(0.5);
    }
    EXPECT_EQ(allocationCount(), before);
    EXPECT_THAT(level(), isAbout(voiceLimit * 0.005));
}

TEST_F(Manager, EachVolumeAppliesAtOnceToItsOwnSounds) {
    bool done = false;
    sounds.preload({{"hum", steady(0.5), {.volume = 0.5, .loop = true}}, {"music_a", steady(0.125)}},
                   [&] { done = sounds.sounds().size() == 2; });
    EXPECT_TRUE(done);
    sounds.play("hum");
    sounds.playMusic("music_a");
    EXPECT_THAT(level(), isAbout(0.25 * 0.8 + 0.125 * 0.7));
    sounds.setSFXVolume(0.1);
    EXPECT_THAT(level(), isAbout(0.25 * 0.1 + 0.125 * 0.7));
    sounds.setMusicVolume(0.3);
    EXPECT_THAT(level(), isAbout(0.25 * 0.1 + 0.125 * 0.3));
    sounds.setMasterVolume(0.5);
    EXPECT_THAT(level(), isAbout(0.5 * (0.25 * 0.1 + 0.125 * 0.3)));
    sounds.stop("hum");
    EXPECT_THAT(level(), isAbout(0.5 * 0.125 * 0.3));
}

TEST_F(Manager, SmallVolumesAreNotRoundedToSilence) {
    sounds.load("tick", steady(0.5), {.volume = 0.01});
    sounds.load("music_a", steady(0.5), {.volume = 0.02});
    sounds.setMasterVolume(0.01);
    sounds.play("tick");
    sounds.playMusic("music_a");
    EXPECT_THAT(level(), isAbout(0.5 * 0.01 * (0.01 * 0.8 + 0.02 * 0.7)));
}

TEST_F(Manager, BadVolumesAreClampedOrIgnored) {
    sounds.load("hum", steady(0.5), {.volume = infinity});
    sounds.setSFXVolume(7);
    sounds.setMusicVolume(-1);
    sounds.setMasterVolume(0.5);
    sounds.setMasterVolume(notANumber);
    sounds.play("hum", notANumber);
    sounds.play("hum", -3);
    EXPECT_EQ(level(), 0.25);
    EXPECT_THAT((std::array{sounds.masterVolume(), sounds.musicVolume(), sounds.sfxVolume()}), ElementsAre(0.5, 0, 1));
    EXPECT_THAT(takeReports(), ElementsAre(HasSubstr("NaN")));
}

TEST_F(Manager, MutedSoundsPlayOnInSilence) {
    sounds.load("hum", steady(0.25));
    sounds.load("music_a", steady(0.5));
    sounds.playMusic("music_a");
    sounds.mute();
    sounds.play("hum");
    EXPECT_TRUE(sounds.muted());
    EXPECT_EQ(level(), 0);
    sounds.unmute();
    EXPECT_THAT(level(), isAbout(0.25 * 0.8 + 0.5 * 0.7));
}

TEST_F(Manager, MusicReplacesMusicAndAJinglePlaysOverIt) {
    sounds.preload({{"music_a", steady(0.5)}, {"music_b", steady(0.25)}, {"music_jingle", steady(0.125)}});
    sounds.playMusic("music_a");
    sounds.playMusic("music_b");
    sounds.play("music_jingle");
    EXPECT_EQ(sounds.currentMusic(), &sounds.sounds().at("music_b"));
    EXPECT_THAT(level(), isAbout((0.25 + 0.125) * 0.7));
    sounds.stopMusic();
    EXPECT_EQ(sounds.currentMusic(), nullptr);
    EXPECT_THAT(level(), isAbout(0.125 * 0.7));
}

TEST_F(Manager, LoadingANameAgainReplacesItsSound) {
    sounds.load("music_a", steady(0.5));
    sounds.playMusic("music_a");
    sounds.load("music_a", steady(0.25));
    EXPECT_EQ(level(), 0);
    sounds.playMusic("music_a");
    EXPECT_THAT(level(), isAbout(0.25 * 0.7));
}

TEST_F(Manager, AnUnknownNameIsReportedOnceAndChangesNothing) {
    sounds.load("music_a", steady(0.5));
    sounds.playMusic("music_a");
    sounds.play("jupm");
    sounds.stop("jupm");
    sounds.playMusic("jupm");
    EXPECT_THAT(takeReports(), ElementsAre(HasSubstr("no sound named \"jupm\"")));
    EXPECT_THAT(level(), isAbout(0.5 * 0.7));
}

TEST_F(Manager, TheShorthandsUseTheNewestLivingManager) {
    sounds.load("music_a", steady(0.5));
    std::optional<SoundManager> middle(std::in_place);
    std::optional<SoundManager> newest(std::in_place);
    newest->preload({{"music_a", steady(0.25)}, {"hum", steady(0.125), {.loop = true}}});
    middle.reset();
    move::sound::playMusic("music_a");
    move::sound::play("hum", 0.5);
    move::sound::setMasterVolume(0.5);
    move::sound::setMusicVolume(0.2);
    move::sound::setSFXVolume(0.4);
    EXPECT_THAT(level(), isAbout(0.5 * (0.25 * 0.2 + 0.125 * 0.5 * 0.4)));
    newest.reset();
    EXPECT_EQ(level(), 0);

    move::sound::playMusic("music_a");
    move::sound::mute();
    EXPECT_EQ(level(), 0);
    move::sound::unmute();
    EXPECT_THAT(level(), isAbout(0.5 * 0.7));
    move::sound::stopMusic();
    EXPECT_EQ(level(), 0);
}

TEST(NoManager, TheShorthandsDoNothing) {
    const Reports reports;
    move::sound::play("jump");
    move::sound::mute();
    EXPECT_THAT(reports.all, ElementsAre());
    EXPECT_FALSE(SoundManager().muted());
}

} // namespace
} // namespace limner
