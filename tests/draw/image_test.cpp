#include "atlas.hpp"
#include "support/pictures.hpp"

namespace limner {
namespace {

ON_EACH_RENDERER(Images);

Color ramp(int x, int y) {
    return {x * 12, y * 12, 7};
}

/// Covers a wide field with one tile of a sheet, whose other tiles are magenta.
std::vector<Component> greenField(World& world) {
    const Image sheet =
        imageOf(48, 48, [](int x, int y) { return Color(x / 16 == 1 && y / 16 == 1 ? "lime" : "magenta"); });
    const Image tile = sheet.region(16, 16, 16, 16);
    std::vector<Component> tiles;
    for (int y = 0; y < 30; ++y)
        for (int x = 0; x < 30; ++x) world.add(tiles.emplace_back(16, 16, tile, x * 16, y * 16));
    return tiles;
}

TEST_P(Images, AtTheirOwnSizeAreCopiedExactlyAndFlip) {
    Offscreen display(GetParam());
    Component sprite(19, 7, imageOf(19, 7, ramp), -2.2, 30.7);
    display.add(sprite);
    for (const int flips : {0, 1, 2, 3, 0}) {
        sprite.flipX = (flips & 1) != 0;
        sprite.flipY = (flips & 2) != 0;
        const Picture picture = display.next();
        ASSERT_EQ(inked(picture), (PixelRect{0, 31, 17, 7}));
        for (int y = 0; y < 7; ++y)
            for (int x = 2; x < 19; ++x)
                ASSERT_EQ(picture.at(x - 2, y + 31), ramp(sprite.flipX ? 18 - x : x, sprite.flipY ? 6 - y : y));
    }
}

TEST_P(Images, ThatAreOpaqueButForOneTexelShowWhatIsBehindThatOne) {
    Offscreen display(GetParam());
    for (const int hole : {0, 15, 16, 31}) {
        const Image tile = imageOf(
            32, 32, [=](int x, int y) { return x == hole && y == 31 - hole ? Color::transparent() : Color("red"); });
        const Picture picture = display.next([&] {
            display.canvas.fillRect(0, 0, 100, 100, "blue");
            display.canvas.drawImage(tile, 3, 20);
        });
        EXPECT_EQ(picture.at(3 + hole, 20 + 31 - hole), Color("blue"));
        EXPECT_EQ(countOf(picture, "red"), 32 * 32 - 1);
    }
}

TEST_P(Images, AreTintedAndFaded) {
    Offscreen display(GetParam());
    Component sprite(8, 8, plainImage(8, 8, {200, 100, 50}), 40, 40);
    sprite.color = Color(255, 128, 0);
    sprite.alpha = 0.5;
    display.add(sprite);
    const auto middle = [&] { return display.next().at(44, 44); };
    EXPECT_THAT(middle(), IsNear(Color(100, 25, 0)));
    EXPECT_THAT(middle(), IsNear(Color(100, 25, 0)));
    sprite.scale = 3;
    EXPECT_THAT(middle(), IsNear(Color(100, 25, 0)));
    sprite.angle = 1;
    EXPECT_THAT(middle(), IsNear(Color(100, 25, 0)));
}

TEST_P(Images, ConsecutiveSpritesKeepTheirOwnAppearance) {
    const Image image = imageOf(10, 10, ramp);
    const std::vector<std::function<void(Component&)>> changes{
        [](Component& c) { c.image = plainImage(10, 10, "lime"); },
        [](Component& c) { c.width = 20; },
        [](Component& c) { c.height = 20; },
        [](Component& c) { c.alpha = 0.5; },
        [](Component& c) { c.color = "red"; },
        [](Component& c) { c.blend = Blend::Add; },
        [](Component& c) { c.flipX = true; },
    };
    for (const auto& change : changes) {
        Offscreen display(GetParam());
        display.backgroundColor("navy");
        Component before(10, 10, image, -50, 0);
        Component changed(10, 10, image, 30, 30);
        display.add(before);
        display.add(changed);
        const Picture unchanged = display.next();
        change(changed);
        display.next();
        const Picture inRun = display.next();
        before.hide();
        EXPECT_TRUE(inRun.pixels == display.next().pixels);
        EXPECT_FALSE(inRun.pixels == unchanged.pixels);
    }
}

TEST_P(Images, TurnClockwiseAboutTheirCentre) {
    Offscreen display(GetParam());
    Component sprite(16, 8, imageOf(16, 8, ramp), 42, 46);
    sprite.angle = trig::pi / 2;
    display.add(sprite);
    const Picture picture = display.next();
    EXPECT_EQ(inked(picture), (PixelRect{46, 42, 8, 16}));
    EXPECT_EQ(picture.at(53, 42), ramp(0, 0));
    EXPECT_EQ(picture.at(46, 57), ramp(15, 7));
}

TEST_P(Images, AreFilteredWhenScaledUnlessTheyArePixelArt) {
    const Image pair = imageOf(2, 1, [](int x, int) { return Color(x == 0 ? "black" : "white"); });
    for (const bool pixelArt : {false, true}) {
        Offscreen display(GetParam(), {.width = 100, .height = 100, .pixelArt = pixelArt});
        const Picture picture = display.next([&] { display.canvas.drawImage(pair, {0, 0, 100, 100}); });
        EXPECT_EQ(picture.at(10, 50), Color("black"));
        EXPECT_THAT(picture.at(62, 50), IsNear(pixelArt ? Color("white") : Color(191, 191, 191)));
        EXPECT_EQ(countOf(picture, "white"), pixelArt ? 5000 : 2500);
    }
}

TEST_P(Images, AreAveragedWhenShrunkFar) {
    Offscreen display(GetParam());
    const Image stripes = imageOf(512, 512, [](int x, int) { return Color(x % 4 == 0 ? "white" : "black"); });
    const Picture picture = display.next([&] { display.canvas.drawImage(stripes, {0, 0, 37, 37}); });
    for (int x = 0; x < 37; ++x) ASSERT_THAT(picture.at(x, 9), IsNear(Color(64, 64, 64)));
}

TEST_P(Images, PartsAndPartsOfPartsStayWithinTheirParent) {
    Offscreen display(GetParam());
    const Image part = imageOf(16, 16, ramp).region(4, 4, 8, 8);
    EXPECT_EQ(display.imageSize(part.region(6, -2, 50, 5)), (Point{2, 3}));
    const Picture picture = display.next([&] { display.canvas.drawImagePart(part, {1, 2, 3, 3}, {0, 0, 3, 3}); });
    EXPECT_EQ(picture.at(2, 2), ramp(7, 8));

    const Reports reports;
    EXPECT_EQ(display.imageSize(imageOf(4, 4, ramp).region(9, 9, 2, 2)), Point{});
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("outside its 4x4")));
}

TEST_P(Images, TilesShowNoSeamsOrNeighboursWhenPannedAtAnyZoom) {
    for (const bool pixelArt : {false, true}) {
        Offscreen display(GetParam(), {.width = 100, .height = 100, .pixelArt = pixelArt});
        const auto tiles = greenField(display);
        for (const double zoom : {0.3, 1.0, 1.37, 0.5, 2.5}) {
            display.camera.setZoom(zoom);
            for (int step = 0; step < 40; ++step) {
                display.camera.x = step * 0.37;
                display.camera.y = step * 0.125;
                ASSERT_EQ(countOf(display.next(), "lime"), 10000) << zoom << " " << step;
            }
        }
    }
}

TEST_P(Images, AFollowedTargetHoldsItsPixelAtZoomThreeOverSeamlessTiles) {
    for (const int width : {100, 101}) { // at 101 the centre is a tie between two pixels
        Offscreen display(GetParam(), {.width = width, .height = 100});
        const auto tiles = greenField(display);
        Component hero(8, 8, imageOf(8, 8, ramp), 100, 100);
        hero.speedX = hero.speedY = 37.3 / 60;
        display.add(hero);
        display.camera.setZoom(3);
        const auto follow = [&](double) { display.camera.follow(hero); };
        display.frame(1.0 / 144, follow);
        const Picture first = display.picture();
        EXPECT_EQ(countOf(first, "lime"), width * 100 - 24 * 24);
        for (int frame = 0; frame < 200; ++frame) {
            display.frame(1.0 / 144, follow);
            ASSERT_TRUE(display.picture().pixels == first.pixels) << frame;
        }
    }
}

TEST_P(Images, ATurnedWhiteSpriteOnWhiteHasNoDarkFringe) {
    Offscreen display(GetParam());
    display.backgroundColor("white");
    const auto disc = [](int x, int y) {
        return trig::length({x - 7.5, y - 7.5}) < 6 ? Color::white() : Color::transparent();
    };
    Component sprite(50, 50, imageOf(16, 16, disc), 25, 25);
    sprite.angle = 0.6;
    display.add(sprite);
    EXPECT_EQ(countOf(display.next(), "white"), 10000);
    display.backgroundColor("black");
    EXPECT_GT(countOf(display.next(), "white"), 500);
}

TEST_P(Images, ASpriteOutlivesTheVariableThatHeldItsImage) {
    Offscreen display(GetParam());
    Component sprite;
    {
        const Image image = plainImage(8, 8, "orange");
        sprite = Component(4, 4, image.region(0, 0, 4, 4));
    }
    display.add(sprite);
    EXPECT_EQ(countOf(display.next(), "orange"), 16);
}

TEST_P(Images, KeepTheirOrderAcrossPagesAndSurviveAnAtlasReset) {
    Offscreen display(GetParam());
    Component lasting(4, 4, plainImage(4, 4, "orange"));
    display.add(lasting);
    for (int i = 1; i <= 14; ++i) {
        const int side = i % 2 == 0 ? 2100 : 1000; // a page of its own, or a shared one
        const Image large(side, side, std::vector(static_cast<std::size_t>(side) * side, Color(0, i, 0)));
        const Picture picture = display.next([&] { display.canvas.drawImage(large, 0, 0); });
        ASSERT_EQ(countOf(picture, "orange"), 16);
        ASSERT_EQ(countOf(picture, {0, i, 0}), 10000 - 16);
    }
}

TEST(Atlas, StaysBoundedWhileImagesComeAndGo) {
    Atlas atlas;
    const Bitmap bitmap(500, 300);
    for (std::uint64_t frame = 0; frame < 600; ++frame) {
        atlas.resetIfNeeded();
        atlas.add({frame, 0}, bitmap);
        ASSERT_LE(atlas.pages().size(), 5);
    }
    EXPECT_GT(atlas.generation(), 1);
}

TEST(Atlas, RefusesMorePagesThanItsLimitAndThenResets) {
    const Reports reports;
    Atlas atlas;
    const Bitmap wide(Atlas::pageSide / 2 + 1, 1);
    for (std::size_t page = 0; page < Atlas::maxPages; ++page) ASSERT_EQ(atlas.put(wide).page, page);
    EXPECT_TRUE(atlas.put(wide).rect.empty());
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("limit of 8192 textures")));
    EXPECT_TRUE(atlas.resetIfNeeded());
    EXPECT_EQ(atlas.put(wide).rect, wide.bounds());
}

TEST(Atlas, KeepsAWorkingSetLargerThanItsLeastBudget) {
    Atlas atlas;
    const Bitmap bitmap(1500, 1500);
    for (int frame = 0; frame < 10; ++frame) {
        atlas.resetIfNeeded();
        for (std::uint64_t i = 0; i < 9; ++i)
            if (!atlas.find({i, 0})) atlas.add({i, 0}, bitmap);
    }
    EXPECT_LE(atlas.generation(), 1);
}

} // namespace
} // namespace limner
