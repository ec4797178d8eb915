// How sound follows a scene's time and the view.
#include "audio/listening.hpp"
#include "game_time.hpp"

namespace limner {
namespace {

struct FakeGame final : GameTime {
    FakeGame() { running = this; }
    FakeGame(const FakeGame&) = delete;
    FakeGame& operator=(const FakeGame&) = delete;
    ~FakeGame() { running = nullptr; }

    std::shared_ptr<const Pace> pace() const override { return top; }
    Rect view() const override { return shown; }

    std::shared_ptr<Pace> top = std::make_shared<Pace>();
    Rect shown{1000, 1000, 400, 300};
};

struct InAScene : Listening {
    void setRate(double rate) const {
        game.top->rate = rate;
        GameTime::onTick();
    }
    /// Puts a new scene on top, and returns the old one's pace.
    std::shared_ptr<Pace> changeScene() { return std::exchange(game.top, std::make_shared<Pace>()); }
    std::array<double, 2> levels() { return {level(0), level(1)}; }

    FakeGame game;
};

TEST_F(InAScene, APauseHoldsAnEffectWithoutAClickAndItGoesOnFromThere) {
    const Sound sound(scratch.write("ramp.wav", rampWav(40000)), {.autoplay = true});
    const int before = places(hear(20000)).back();
    ++game.top->tick;
    setRate(0);
    EXPECT_LT(largestStep(listener.take(listener.lag())), 0.001);
    hear(40000);
    EXPECT_EQ(level(), 0);
    EXPECT_TRUE(sound.isPlaying());
    setRate(1);
    EXPECT_NEAR(places(hear(1)).at(0), before + listener.lag(), listener.lag());
    hear(20000);
}

TEST_F(InAScene, AnEffectOfTheTickThatPausesIsHeard) {
    Sound rustle(steady(0.25), {.autoplay = true});
    setRate(0);
    EXPECT_EQ(level(), 0.25);
    rustle.stop();
}

TEST_F(InAScene, ALoopThatStartsInAPauseEndsWithItsScene) {
    setRate(0);
    const Sound hum(steady(0.25), {.loop = true, .autoplay = true});
    changeScene()->ended = true;
    GameTime::onTick();
    EXPECT_FALSE(hum.isPlaying());
}

TEST_F(InAScene, SlowMotionLowersThePitch) {
    const Sound sound(tone(400), {.loop = true, .autoplay = true});
    setRate(0.5);
    EXPECT_NEAR(amplitude(hear(4410), 200), 0.5, 0.001);
    for (const double wild : {notANumber, -1.0}) {
        setRate(wild);
        EXPECT_EQ(level(), 0);
    }
    setRate(infinity);
    EXPECT_NEAR(amplitude(hear(4410), 6400), 0.5, 0.001);
}

TEST_F(InAScene, MusicRealTimeSoundsAndAMenusClicksIgnoreAPause) {
    sounds.setMusicVolume(1);
    sounds.load("theme", steady(0.5));
    sounds.playMusic("theme");
    const Sound held(steady(0.0625), {.loop = true, .autoplay = true});
    const Sound alarm(steady(0.25), {.loop = true, .autoplay = true, .realTime = true});
    setRate(0);
    const Sound click(steady(0.125), {.loop = true, .autoplay = true});
    setRate(0);
    EXPECT_EQ(level(), 0.875);
}

TEST_F(InAScene, AHitStopHoldsAllButTheSoundsOfItsOwnTick) {
    const Sound earlier(steady(0.25), {.loop = true, .autoplay = true});
    ++game.top->tick;
    const Sound impact(steady(0.5), {.loop = true, .autoplay = true});
    game.top->hitStopped = true;
    GameTime::onTick();
    EXPECT_EQ(level(), 0.5);
    game.top->hitStopped = false;
    GameTime::onTick();
    EXPECT_EQ(level(), 0.75);
}

TEST_F(InAScene, LeavingStopsLoopsAndLetsEffectsPlayOut) {
    const Sound loop(steady(0.5), {.loop = true, .autoplay = true});
    Sound effect(steady(0.25), {.autoplay = true});
    Sound kept(steady(0.125), {.loop = true, .autoplay = true});
    changeScene()->ended = true;
    kept.play(); // the next scene takes it over
    GameTime::onTick();
    EXPECT_EQ(level(), 0.375);
    EXPECT_FALSE(loop.isPlaying());
    effect.stop();
}

TEST_F(InAScene, LeavingFromAPauseStopsWhatWasHeld) {
    const Sound effect(steady(0.25), {.autoplay = true});
    ++game.top->tick;
    setRate(0);
    changeScene()->ended = true;
    GameTime::onTick();
    EXPECT_FALSE(effect.isPlaying());
}

TEST_F(InAScene, APlaceIsHeardFromItsSideAndFainterFromAfar) {
    const Point centre = game.shown.center();
    Sound sound(steady(1), {.loop = true});
    sound.play({.at = centre + Point{200, 0}}); // the view's diagonal is 500
    EXPECT_THAT(levels(), ElementsAre(isAbout(0.3), isAbout(0.6)));
    game.shown.x += 200;
    GameTime::onTick();
    EXPECT_THAT(levels(), ElementsAre(1, 1));
    sound.setPlace(centre + Point{200, 500});
    EXPECT_THAT(levels(), ElementsAre(0, 0));
    game.shown = {};
    sound.setPlace(Point{0, 0});
    EXPECT_THAT(levels(), ElementsAre(0, 0));
    sound.setPlace(std::nullopt);
    EXPECT_THAT(levels(), ElementsAre(1, 1));
}

TEST_F(InAScene, ARangeSetsHowFarAPlaceIsHeard) {
    Sound sound(steady(1), {.loop = true, .range = 2000});
    sound.play({.at = game.shown.center() - Point{1000, 0}});
    EXPECT_THAT(levels(), ElementsAre(0.5, 0));
}

} // namespace
} // namespace limner
