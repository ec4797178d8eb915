#include "ui/hands.hpp"
#include "world_state.hpp"

namespace limner {
namespace {

struct Widgets : Hands {
    Widgets() { display.ticks(); }

    int presses = 0;
    std::string submitted;
    ui::Menu menu{display, {.title = "Options"}};
    ui::Button& button = menu.button("Go", [this] { ++presses; });
    ui::Toggle& toggle = menu.toggle("Hard", false);
    ui::Slider& slider = menu.slider("Speed", 0.5);
    ui::Choice& choice = menu.choice("Ship", {"Red", "Green", "Blue"}, 0);
    ui::TextField& field = menu.textField("Name", [this](std::string_view text) { submitted = text; });
};

TEST_F(Widgets, WorkByKeyboard) {
    tap({Key::Enter, Key::Down, Key::Space, Key::S, Key::Right, Key::Right, Key::Tab, Key::Left, Key::Down,
         Key::Enter});
    display.type("wasd");
    display.tap(Key::Enter);
    EXPECT_EQ(std::tuple(presses, toggle.value, slider.value, choice.value, submitted),
              std::tuple(1, true, 0.6, 2, "wasd"));
    display.tap(Key::Down);
    EXPECT_TRUE(button.focused()) << "the focus wraps round";
}

TEST_F(Widgets, WorkByPad) {
    using enum PadButton;
    for (const PadButton each : {A, Down, A, Down, Left, Down, Right, Down, A, Down, Down, Right, Up, A}) push(each, 2);
    EXPECT_EQ(std::tuple(presses, toggle.value, slider.value, choice.value, submitted),
              std::tuple(1, true, 0.45, 1, "B "));

    slider.focus();
    display.send(event::PadMove{0, PadAxis::LeftX, 1});
    display.ticks(120);
    EXPECT_EQ(slider.value, 1) << "a held stick repeats";
}

TEST_F(Widgets, WorkByMouseAndByTouch) {
    display.click(button.box().center());
    tapAt(button.box().center());
    tapAt(toggle.box().center());
    display.click({choice.box().right() - 20, choice.box().center().y});
    touch({slider.box().right() - 40, slider.box().center().y}, true);
    touch({0, slider.box().center().y}, true);
    touch({0, 0}, false);
    tapAt(field.box().center());
    EXPECT_EQ(std::tuple(presses, toggle.value, slider.value, choice.value), std::tuple(2, true, 0.0, 1));
    EXPECT_TRUE(field.editing());

    touch(button.box().center(), true);
    touch({0, 0}, false);
    EXPECT_EQ(presses, 2) << "a press that slides off is no click";
    EXPECT_FALSE(field.editing());
}

TEST_F(Widgets, AMenuTakesAllPressesAndTheirRepeatsFromTheGame) {
    bool heard = false;
    display.update = [&](double) {
        heard = heard || display.keys[Key::Enter] || display.keys[Key::X] || display.mouse.down ||
                display.gamepads[0][PadButton::X] || !display.keys.typed.empty();
    };
    display.tap(Key::X);
    display.type("x");
    display.click({1, 1});
    push(PadButton::X);
    button.onPress = [&] { menu.close(); };
    for (int repeat = 0; repeat < 3; ++repeat) {
        display.hold(Key::Enter);
        display.ticks();
    }
    EXPECT_FALSE(heard || menu.isOpen());
    display.release(Key::Enter);
    display.tap(Key::Enter);
    EXPECT_TRUE(heard);
}

TEST_F(Widgets, AKeyThatWasHeldAsTheMenuOpenedDoesNothingInIt) {
    menu.close();
    display.hold(Key::Space);
    display.ticks();
    menu.open();
    display.hold(Key::Space);
    display.release(Key::Space);
    display.ticks(2);
    EXPECT_EQ(presses, 0);
    EXPECT_FALSE(display.keys[Key::Space]);
}

TEST_F(Widgets, AHudTakesOnlyThePressesOnItsButtons) {
    menu.close();
    ui::Panel hud(display, {.anchor = ui::Anchor::BottomRight, .horizontal = true});
    const ui::Text& label = hud.label("Score");
    const ui::Button& own = hud.button("Map", [&] { ++presses; });
    display.ticks();
    EXPECT_EQ((Point{own.box().right(), own.box().bottom()}), (Point{944, 524}));
    display.click(own.box().center());
    EXPECT_FALSE(display.mouse.down);
    display.click(label.box().center());
    EXPECT_TRUE(display.mouse.down);
    EXPECT_EQ(presses, 1);
}

TEST_F(Widgets, HiddenAndDisabledOnesArePassedOver) {
    const double height = menu.box().height;
    toggle.hidden = slider.disabled = true;
    display.tap(Key::Down);
    EXPECT_TRUE(choice.focused());
    EXPECT_EQ(menu.box().height, height - 52);
    display.click({slider.box().right() - 20, slider.box().center().y});
    EXPECT_EQ(slider.value, 0.5);
}

TEST_F(Widgets, AListScrollsByFocusWheelAndFinger) {
    menu.clear();
    ui::Box& list = menu.list(200);
    std::vector<ui::Button*> rows;
    rows.reserve(50);
    for (int i = 0; i < 50; ++i) rows.push_back(&list.button(std::to_string(i), [this] { ++presses; }));
    const auto shows = [&](int i) {
        return rows[i]->box().y >= list.box().y && rows[i]->box().bottom() <= list.box().bottom();
    };
    display.tap(Key::Up);
    EXPECT_TRUE(rows[49]->focused() && shows(49) && !shows(0));

    display.send(event::MouseMove{list.box().center()});
    display.send(event::Wheel{100});
    display.ticks();
    EXPECT_TRUE(shows(0));
    const Point start = rows[2]->box().center();
    touch(start, true);
    touch(start - Point{0, 104}, false);
    EXPECT_EQ(rows[2]->box().y, list.box().y);
    EXPECT_EQ(presses, 0);
}

TEST_F(Widgets, StayOnTheCanvasAtAnySize) {
    menu.label(std::string(300, 'w') + " and some more words");
    for (const auto& [width, height] : {std::pair(160, 90), {300, 900}, {1920, 200}, {1, 1}}) {
        display.scale(width, height);
        display.ticks();
        const Rect box = menu.box();
        EXPECT_TRUE(box.x >= 0 && box.y >= 0 && box.right() <= width && box.bottom() <= height) << width;
    }
}

TEST_F(Widgets, AHandlerMayRemoveItsWidgetOrDestroyItsMenu) {
    button.onPress = [this] { menu.clear(); };
    tap({Key::Enter, Key::Enter});
    EXPECT_EQ(menu.count(), 0);
    auto own = std::make_unique<ui::Menu>(display);
    own->slider("", 0, [&](double) { own.reset(); });
    display.ticks();
    const Point at = own->box().center();
    touch(at, true);
    touch(at + Point{50, 0}, true);
    touch(at, false);
    EXPECT_FALSE(own);
}

TEST_F(Widgets, AFieldEditsWholeCharactersWithASelectionAndTheClipboard) {
    field.edit();
    display.type("ae\u0301👍🏽z\x01\xff");
    tap({Key::Left, Key::Backspace});
    EXPECT_EQ(field.text, "ae\u0301z");
    chord(Key::Shift, Key::Left);
    chord(Key::Control, Key::X);
    EXPECT_EQ(display.internals().requests.copied, "e\u0301");
    EXPECT_EQ(field.text, "az");
    chord(Key::Control, Key::A);
    display.type("[b]x\ny");
    EXPECT_EQ(field.text, "[b]x y");
}

TEST_F(Widgets, AnInputMethodTakesBackOnlyWhatItGave) {
    field.maxLength = 4;
    field.edit();
    display.type("abnihao");
    EXPECT_EQ(field.text, "abni");
    display.type("\b\b\b\b\b你好");
    EXPECT_EQ(field.text, "ab你好");
}

TEST_F(Widgets, NoValueOrInputBreaksThem) {
    const Reports reports;
    Random random(1);
    const std::array odd{0.0, -1.0, 0.3, 50.0, 1e300, notANumber, infinity};
    const auto any = [&] { return odd[random.integer(0, odd.size() - 1)]; };
    ui::Box* deep = &menu;
    for (int i = 0; i < 40; ++i) deep = &deep->row();
    deep->bar().grow = true;
    ui::Theme& theme = ui::theme(display);
    const std::array fields{&slider.value, &slider.min,    &slider.max,         &slider.step, &slider.width,
                            &menu.width,   &menu.height,   &menu.offset.x,      &theme.scale, &theme.gap,
                            &theme.radius, &theme.padding, &theme.controlHeight};
    const std::array keys{Key::Up, Key::Down, Key::Left, Key::Right, Key::Enter, Key::Tab, Key::Backspace, Key::Escape};
    for (int i = 0; i < 1500; ++i) {
        *fields[random.integer(0, fields.size() - 1)] = any();
        choice.value = random.integer(-9, 9);
        if (random.chance(0.1)) field.text = random.chance(0.5) ? "\xe4\xbd" : "";
        display.send(event::Typed{static_cast<char>(random.integer(0, 255))});
        display.send(event::PadChange{0, static_cast<PadButton>(random.integer(0, 13)), random.chance(0.5)});
        const double y = random.range(0, 540);
        touch({480, y}, random.chance(0.5), random.integer(0, 2));
        display.tap(keys[random.integer(0, keys.size() - 1)]);
        if (i % 100 == 0) display.picture();
    }
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("at most 32 deep")));
}

} // namespace
} // namespace limner
