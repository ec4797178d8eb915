#include "ui/hands.hpp"
#include "world_state.hpp"

namespace limner {
namespace {

struct ActionsTest : Hands {
    ActionsTest() {
        input.bindMovement();
        input.bind("jump", {"space", "mouse.right", "pad.a"});
    }

    Actions input{display};
};

TEST_F(ActionsTest, AnyOfItsControlsPressesAnActionOnce) {
    int presses = 0;
    int releases = 0;
    display.update = [&](double) {
        presses += input.pressed("jump") ? 1 : 0;
        releases += input.released("jump") ? 1 : 0;
    };
    display.tap(Key::Space);
    display.ticks();
    display.click({5, 5}, MouseButton::Right);
    display.ticks();
    push(PadButton::A, 3);
    display.ticks();
    input.hold("jump");
    input.hold("jump", 0);
    display.ticks(3);
    EXPECT_EQ(presses, 4);
    EXPECT_EQ(releases, 4);
}

TEST_F(ActionsTest, ADiagonalIsNoFasterAndAStickIsAnalogue) {
    display.hold(Key::W);
    display.hold(Key::Right);
    display.ticks();
    EXPECT_NEAR(trig::length(input.direction()), 1, 1e-12);
    EXPECT_EQ(input.axis("up", "down"), -1);
    display.send(event::FocusLost{});
    display.send(event::PadMove{0, PadAxis::LeftX, -0.4});
    display.ticks();
    EXPECT_NEAR(input.direction().x, -0.25, 1e-12);
    EXPECT_FALSE(input.held("left"));
}

TEST_F(ActionsTest, KeysGoByPlaceAndAreNamedAsTheKeyboardLabelsThem) {
    input.bind("forward", {"w"});
    display.send(event::KeyLabel{Key::W, Key::Z}); // as on a French keyboard
    display.tap(Key::W);
    EXPECT_FALSE(input.pressed("forward"));
    display.tap(Key::Z);
    EXPECT_TRUE(input.pressed("forward"));
    EXPECT_EQ(input.label("forward"), "Z");
}

TEST_F(ActionsTest, ALabelSuitsTheDeviceInUse) {
    EXPECT_EQ(input.label("jump"), "Space");
    push(PadButton::X);
    EXPECT_EQ(input.label("jump"), "A");
    tapAt({5, 5});
    EXPECT_EQ(input.label("jump"), "Jump");
}

TEST_F(ActionsTest, EachLocalPlayerHasAPadAndItsRumble) {
    Actions second(display, {.pad = 1, .player = "two"});
    second.bind("jump", {"pad.a"});
    push(PadButton::A, 0);
    EXPECT_FALSE(second.pressed("jump"));
    push(PadButton::A, 1);
    EXPECT_TRUE(second.pressed("jump"));
    second.rumble(0.5, 100);
    const auto& rumbles = display.internals().requests.rumbles;
    EXPECT_FALSE(rumbles[0]);
    EXPECT_EQ(rumbles[1].value_or(DeviceRequests::Rumble{}).strength, 0.5);
}

TEST_F(ActionsTest, ARebindingIsSavedAndSwapsWithTheActionThatHadTheKey) {
    input.bind("fire", {"x"});
    input.rebind("jump", "x");
    Actions later(display);
    later.bind("jump", {"space", "pad.a"});
    later.bind("fire", {"x"});
    EXPECT_THAT(later.controls("jump"), ElementsAre("pad.a", "x"));
    EXPECT_THAT(later.controls("fire"), ElementsAre("space"));
    later.reset();
    EXPECT_THAT(later.controls("fire"), ElementsAre("x"));
    EXPECT_THAT(display.save.keys(), ElementsAre());
}

TEST_F(ActionsTest, MistakesAndADamagedSaveAreNamedAndTheGameGoesOn) {
    const Reports reports;
    display.save.set("limner.controls.fire", "x \xff{");
    input.bind("fire", {"f", "pad.fire"});
    EXPECT_FALSE(input.held("jupm"));
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr(R"(no control named "pad.fire")"), HasSubstr(R"("fire" is damaged)"),
                                         HasSubstr(R"(no action named "jupm": expected "up", "down")")));
    display.tap(Key::F);
    EXPECT_TRUE(input.pressed("fire"));
}

TEST_F(ActionsTest, OnScreenControlsHoldActionsWithTwoThumbsAndKeepThemFromTheGame) {
    const ui::TouchControls controls(display, input, {"jump"});
    display.click({80, 460});
    EXPECT_TRUE(display.mouse.pressed(MouseButton::Left)) << "they do not show for a mouse";
    touch({140, 462}, true, 1);
    touch({900, 480}, true, 2);
    EXPECT_NEAR(input.direction().x, 1, 1e-9);
    EXPECT_TRUE(input.pressed("jump"));
    EXPECT_TRUE(display.touches.empty());

    const ui::Menu menu(display);
    display.ticks();
    EXPECT_EQ(input.direction(), Point{}) << "a menu lets go of them";
    EXPECT_FALSE(input.held("jump"));
}

TEST(Actions, MayOutliveTheirDisplay) {
    auto display = std::make_unique<TestDisplay>();
    Actions input(*display);
    ui::PauseMenu pause(*display, nullptr, &input);
    input.bind("jump", {"space"});
    display.reset();
    input.rebind("jump", "x");
    pause.open();
    EXPECT_FALSE(input.held("jump") || pause.isOpen());
}

} // namespace
} // namespace limner
