#include "support/pictures.hpp"
#include "ui/hands.hpp"
#include "world_state.hpp"

namespace limner {
namespace {

struct ReadyMade : Hands {
    ReadyMade() { input.bind("jump", {"space", "pad.a"}); }

    SoundManager sounds;
    Actions input{display};
};

TEST_F(ReadyMade, ThePauseMenuOpensAndClosesByEveryDevice) {
    const ui::PauseMenu pause(display);
    const auto resumesAfter = [&](const std::function<void()>& resume) {
        const std::uint64_t frame = display.frameNo();
        display.ticks(5);
        const bool waited = pause.isOpen() && display.frameNo() == frame;
        resume();
        return waited && !pause.isOpen() && display.frameNo() > frame;
    };
    display.tap(Key::Escape);
    EXPECT_TRUE(resumesAfter([&] { display.tap(Key::Escape); }));
    push(PadButton::Start);
    EXPECT_TRUE(resumesAfter([&] { push(PadButton::A); }));
    tapAt({925, 35});
    EXPECT_TRUE(resumesAfter([&] { tapAt({480, 275}); }));
    display.send(event::FocusLost{});
    EXPECT_TRUE(resumesAfter([&] { display.tap(Key::Enter); }));
}

TEST_F(ReadyMade, OnlineThePauseMenuLeavesTheGameRunningAndDoesNotSayPaused) {
    const ui::PauseMenu pause(display);
    const auto& heading = dynamic_cast<const ui::Text&>(*pause.internals().front());
    display.update = [&](double) { display.internals().network = {.tick = display.frameNo()}; };
    display.ticks();
    display.tap(Key::Escape);
    EXPECT_FALSE(display.isPaused());
    EXPECT_EQ(heading.text, "Menu");

    display.update = {};
    display.ticks(3);
    EXPECT_TRUE(display.isPaused());
    EXPECT_EQ(heading.text, "Paused");
}

TEST_F(ReadyMade, SettingsAreSavedAndAppliedAgain) {
    {
        const ui::PauseMenu pause(display, &sounds, &input);
        tap({Key::Escape, Key::Down, Key::Enter, Key::Down, Key::Enter}); // mutes, and opens the settings
        tap({Key::Down, Key::Left, Key::Down, Key::Down, Key::Down, Key::Enter, Key::J});
        push(PadButton::A);
        push(PadButton::Y);
        tap({Key::Enter, Key::Escape}); // which cancels a rebinding, and nothing more
        EXPECT_TRUE(pause.settings.isOpen());
        display.tap(Key::Escape);
        EXPECT_TRUE(pause.isOpen() && !pause.settings.isOpen());
    }
    SoundManager laterSounds;
    Actions laterInput(display);
    laterInput.bind("jump", {"space", "pad.a"});
    const ui::PauseMenu later(display, &laterSounds, &laterInput);
    EXPECT_TRUE(laterSounds.muted());
    EXPECT_EQ(laterSounds.musicVolume(), 0.65);
    EXPECT_THAT(laterInput.controls("jump"), ElementsAre("j", "pad.y"));
}

TEST_F(ReadyMade, AMenuEndsWithItsSceneAndCannotActTwiceOnTheWayOut) {
    int starts = 0;
    std::optional<ui::Menu> title;
    const auto start = [&] {
        ++starts;
        display.scenes.go("level", {.transition = Transition::Wipe, .ms = 100});
    };
    display.scenes.add("level");
    display.scenes.add("title", {.enter = [&] { title.emplace(display).button("Play", start); }});
    display.scenes.go("title");
    display.ticks();
    tap({Key::Enter, Key::Enter});
    display.ticks(10);
    EXPECT_EQ(starts, 1);
    EXPECT_FALSE(title && title->isOpen());
}

TEST_F(ReadyMade, ADialogGivesItsAnswer) {
    ui::Dialog dialog(display);
    std::vector<int> answers;
    for (const Key key : {Key::Enter, Key::Escape}) {
        dialog.ask("Sure?", {"No", "Yes"}, [&](int answer) { answers.push_back(answer); });
        EXPECT_TRUE(display.isPaused());
        tap({Key::Right, key});
    }
    EXPECT_THAT(answers, ElementsAre(1, -1));
    EXPECT_FALSE(display.isPaused());
}

TEST_F(ReadyMade, ADialogueTypesEachSpeechAndWaitsForAChoice) {
    ui::DialogueBox talk(display);
    std::vector<int> done;
    const auto note = [&](int choice) { done.push_back(choice); };
    talk.say("A long speech, which a first press shows whole.", {.speaker = "Guard"}, note);
    talk.say("Well?", {.choices = {"No", "Yes"}}, note);
    display.ticks(10);
    const int inked = countOf(display.picture(), ui::theme(display).text);
    tapAt({5, 5});
    EXPECT_GT(countOf(display.picture(), ui::theme(display).text), 2 * inked);
    EXPECT_THAT(done, ElementsAre());
    push(PadButton::A);
    display.ticks(30);
    tap({Key::Escape, Key::Right, Key::Enter});
    EXPECT_THAT(done, ElementsAre(0, 1));
    EXPECT_EQ(display.frameNo(), 0);
    display.ticks(2);
    EXPECT_FALSE(talk.isOpen());
}

struct Demos : ReadyMade {
    Demos() {
        display.scenes.add("title");
        display.scenes.add("level",
                           {.enter = [this] { hero = display.spawn(8, 8, "red", display.random.range(0, 99), 0); },
                            .update = [this](double) { play(); }});
    }
    void play() {
        hero->y += input.held("jump") ? step : 0;
        display.save.set("height", hero->y);
    }
    std::string recordARun() {
        demo.record("level");
        display.ticks();
        display.hold(Key::Space);
        display.ticks(9);
        tap({Key::Escape, Key::Escape});
        return demo.stop();
    }

    ui::PauseMenu pause{display};
    Demo demo{display};
    Ref<> hero;
    double step = 1;
};

TEST_F(Demos, PlayBackARunWithItsOwnBindingsAndLeaveTheSaveAlone) {
    const std::string run = recordARun();
    const Point end = at(*hero);
    EXPECT_EQ(end.y, 10);
    input.rebind("jump", "j");
    display.save.set("height", -1);
    display.scenes.go("title");
    display.ticks(7);

    std::optional<Point> seen;
    ASSERT_TRUE(demo.play(run, [&] { seen = at(*hero); }));
    EXPECT_TRUE(display.until([&] { return !demo.playing(); }, 20));
    EXPECT_EQ(seen, end);
    EXPECT_EQ(display.save.number("height"), -1);
    display.tap(Key::J);
    EXPECT_TRUE(input.pressed("jump"));
}

TEST_F(Demos, EndOnAPressOrWithAReportIfTheGameHasChangedOrTheTextIsDamaged) {
    const Reports reports;
    std::string run = recordARun();
    demo.play(run);
    display.ticks();
    display.tap(Key::X);
    EXPECT_FALSE(demo.playing());

    step = 2;
    demo.play(run);
    display.ticks(3);
    EXPECT_FALSE(demo.playing());
    run[run.size() / 2] ^= 1;
    EXPECT_FALSE(demo.play(run));
    EXPECT_FALSE(demo.play("hello"));
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("differs from its recording in tick 2"), HasSubstr("damaged"),
                                         HasSubstr("cannot play a demo")));
}

TEST_F(Demos, HoldTheTickThatEndsThemAndKeepWhatItSavesFromTheViewer) {
    int wins = 0;
    display.update = [&](double) {
        if (!hero || hero->y < 3) return;
        ++wins;
        display.save.set("best", demo.stop());
        display.scenes.go("title");
    };
    demo.record("level");
    display.ticks();
    display.hold(Key::Space);
    display.ticks(8);
    display.release(Key::Space);
    const std::string best = display.save.text("best");

    bool hasEnded = false;
    ASSERT_TRUE(demo.play(best, [&] { hasEnded = true; }));
    display.ticks(20);
    EXPECT_EQ(std::tuple(wins, hasEnded, display.save.text("best")), std::tuple(2, true, best));
}

TEST_F(ReadyMade, GoingToASceneClosesThePauseMenu) {
    ui::PauseMenu pause(display);
    for (const char* name : {"title", "level"}) display.scenes.add(name);
    display.scenes.go("level");
    display.ticks();
    display.tap(Key::Escape);
    display.scenes.go("title");
    display.ticks();
    EXPECT_FALSE(pause.isOpen() || display.isPaused());
}

TEST_F(ReadyMade, AReleaseInAPauseReachesTheGameOnceAfterIt) {
    const ui::PauseMenu pause(display);
    int actions = 0;
    int keys = 0;
    display.update = [&](double) {
        actions += input.released("jump") ? 1 : 0;
        keys += display.keys.released(Key::Space) ? 1 : 0;
    };
    display.hold(Key::Space);
    display.ticks();
    display.tap(Key::Escape);
    display.release(Key::Space);
    display.ticks(3);
    display.tap(Key::Escape);
    display.ticks(3);
    EXPECT_EQ(std::tuple(actions, keys), std::tuple(1, 1));
}

TEST_F(ReadyMade, AnArrowThatIsHeldAsAMenuClosesIsTheGames) {
    const ui::PauseMenu pause(display);
    display.tap(Key::Escape);
    display.hold(Key::Right);
    display.ticks();
    EXPECT_FALSE(display.keys.held(Key::Right));
    display.tap(Key::Escape);
    EXPECT_TRUE(display.keys.held(Key::Right));
}

TEST_F(ReadyMade, AMenuOverARunningGameTakesTheSticks) {
    ui::Menu menu(display);
    display.send(event::PadMove{0, PadAxis::LeftX, 1});
    display.ticks();
    EXPECT_EQ(display.gamepads[0].leftStick.x, 0);
    menu.close();
    display.ticks();
    EXPECT_EQ(display.gamepads[0].leftStick.x, 1);
    menu.open();
    display.ticks();
    EXPECT_EQ(display.gamepads[0].leftStick.x, 0);
}

TEST_F(ReadyMade, AQuestionThatIsReplacedIsCancelled) {
    ui::Dialog dialog(display);
    std::vector<int> answers;
    for (const char* question : {"One?", "Two?"})
        dialog.ask(question, {"OK"}, [&](int answer) { answers.push_back(answer); });
    display.ticks();
    display.tap(Key::Enter);
    EXPECT_THAT(answers, ElementsAre(-1, 0));
}

TEST_F(ReadyMade, ASliderKeepsToItsStepWhereThatDoesNotDivideItsRange) {
    ui::Menu menu(display);
    std::vector<double> values;
    ui::Slider& slider = menu.slider("Lives", 0, [&](double value) { values.push_back(value); });
    slider.max = 10;
    slider.step = 3;
    tap({Key::Right, Key::Right, Key::Right, Key::Right, Key::Left});
    EXPECT_THAT(values, ElementsAre(3, 6, 9, 6));
}

TEST_F(ReadyMade, RebindingLeavesNoActionWithoutAControl) {
    input.bind("dash", {"pad.b"});
    input.rebind("dash", "space");
    EXPECT_THAT(input.controls("jump"), testing::Contains("space"));
}

TEST_F(ReadyMade, OpeningAMenuOfASceneThatWasLeftIsReported) {
    const Reports reports;
    std::optional<ui::Menu> menu;
    display.scenes.add("shop", {.enter = [&] { menu.emplace(display); }});
    display.scenes.add("level");
    for (const char* name : {"shop", "level"}) {
        display.scenes.go(name);
        display.ticks();
    }
    if (menu) menu->open();
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("its scene has been left")));
}

ON_EACH_RENDERER(ScenePictures);

TEST_P(ScenePictures, ALevelShowsUnderASceneThatIsPushedAsItStarts) {
    Offscreen display(GetParam());
    display.scenes.add("level", {.enter = [&] { display.spawn(10, 10, "red"); }});
    display.scenes.add("intro");
    display.scenes.go("level");
    display.scenes.push("intro");
    display.next();
    EXPECT_EQ(countOf(display.next(), "red"), 100);
    EXPECT_EQ(display.scenes.current(), "intro");
}

TEST_P(ScenePictures, APushedSceneLiesOverTheLevelInTheCanvassPixels) {
    Offscreen display(GetParam());
    display.camera.x = 1000;
    display.spawn(40, 40, "red", 1000, 0);
    display.scenes.add("map", {.enter = [&] { display.spawn(20, 20, "blue", 30, 30); }});
    const auto drawLevel = [&] { display.canvas.fillRect(1090, 90, 10, 10, "lime"); };
    display.next(drawLevel);
    display.scenes.push("map");
    const Picture picture = display.next();
    EXPECT_EQ(std::tuple(countOf(picture, "red"), countOf(picture, "blue"), countOf(picture, "lime")),
              std::tuple(1500, 400, 100));
    display.scenes.pop();
    EXPECT_EQ(countOf(display.next(drawLevel), "red"), 1600);
}

TEST_P(ScenePictures, SlowMotionMovesALittleInEveryFrame) {
    Offscreen display(GetParam());
    display.spawn(10, 10, "white").speedX = 4;
    display.next();
    display.time.scale = 0.25;
    for (int frame = 1; frame <= 9; ++frame) EXPECT_EQ(inked(display.next()).x, 4 + frame);
    display.time.paused = true;
    EXPECT_EQ(inked(display.next()).x, 13);
}

TEST_P(ScenePictures, EachTransitionCoversAllOfTheScreenAndThenNone) {
    for (const Transition transition : {Transition::Fade, Transition::Wipe, Transition::Iris}) {
        Offscreen display(GetParam());
        display.scenes.add("next");
        display.next();
        display.scenes.go("next", {transition, 200, Color::white()});
        std::vector<double> covered;
        covered.reserve(13);
        for (int frame = 0; frame < 13; ++frame) covered.push_back(area(display.next()));
        EXPECT_TRUE(std::is_sorted(covered.begin(), covered.begin() + 7) &&
                    std::is_sorted(covered.rbegin(), covered.rbegin() + 7));
        EXPECT_THAT(covered[3], testing::AllOf(testing::Gt(4000), testing::Lt(7000)));
        EXPECT_EQ(std::tuple(covered[0], covered[6], covered[12]), std::tuple(0, 10'000, 0));
    }
}

TEST(WidgetPictures, BothRenderersDrawTheSettingsAlike) {
    std::vector<Picture> pictures;
    for (const Renderer renderer : {Renderer::Cpu, Renderer::Gl}) {
        TestDisplay display({.width = 480, .height = 270, .renderer = renderer});
        SoundManager sounds;
        Actions input(display);
        input.bindMovement();
        ui::SettingsMenu settings(display, &sounds, &input);
        settings.open();
        display.ticks(10);
        pictures.push_back(display.picture());
        EXPECT_GT(countOf(pictures.back(), ui::theme(display).accent), 200);
    }
    EXPECT_LE(worstDistance(pictures[0], pictures[1]), 3);
}

} // namespace
} // namespace limner
