#include "light_map.hpp"
#include "support/pictures.hpp"

namespace limner {
namespace {

/// A black world of 400x300, whose light map has a texel for every two pixels.
struct Lit : testing::Test {
    Lit() { world.lighting.ambient = "black"; }

    void compute(double behind = 0) {
        toPixels = world.camera.transform(1 - behind);
        map.compute(world, toPixels, world.width(), world.height(), behind);
    }
    void stepAndCompute() {
        world.step();
        compute();
    }
    /// The red light at a point of the world, filtered as a renderer does.
    double redAt(Point point) const {
        const Bitmap& bitmap = map.bitmap();
        const Point unit = map.shape().inverse()(toPixels(point));
        const double x = std::clamp((unit.x + 1) / 2 * bitmap.width - 0.5, 0.0, bitmap.width - 1.001);
        const double y = std::clamp((unit.y + 1) / 2 * bitmap.height - 0.5, 0.0, bitmap.height - 1.001);
        const auto along = [&](int row) {
            const Pixel* pair = bitmap.row(row) + static_cast<int>(x);
            return std::lerp(pair[0] & 255, pair[1] & 255, x - std::floor(x));
        };
        return std::lerp(along(static_cast<int>(y)), along(static_cast<int>(y) + 1), y - std::floor(y));
    }
    Component& block(double x, double y, double width, double height) {
        Component& c = world.spawn(width, height, "gray", x, y);
        c.solid = Solid::Block;
        return c;
    }

    Reports reports;
    World world{{.width = 400, .height = 300}};
    LightMap map;
    Transform toPixels;
};

TEST_F(Lit, OnlyASceneWithALightOrAnAmbientColourIsLit) {
    world.lighting = {};
    EXPECT_FALSE(LightMap::isNeeded(world));
    Component hero(10, 10, "cyan");
    world.add(hero, 1);
    Light& torch = world.addLight(hero);
    world.step();
    EXPECT_FALSE(LightMap::isNeeded(world)) << "its carrier is in another scene";
    world.scene = 1;
    torch.hidden = true;
    stepAndCompute();
    EXPECT_TRUE(LightMap::isNeeded(world)) << "putting the torch out does not bring daylight";
    EXPECT_LT(redAt({5, 5}), 60);
    hero.destroy();
    EXPECT_FALSE(LightMap::isNeeded(world));
    world.lighting.ambient = Color(0, 0, 0, 128);
    compute();
    EXPECT_TRUE(LightMap::isNeeded(world));
    EXPECT_EQ(map.bitmap().pixels[0], bytesOf({127, 127, 127}));
}

TEST_F(Lit, ALightFadesSteadilyToNothingAtItsRadius) {
    world.addLight({200, 150}, 100);
    compute();
    EXPECT_GT(redAt({200, 150}), 250);
    for (double x = 204; x <= 300; x += 2) {
        const double drop = redAt({x - 2, 150}) - redAt({x, 150});
        EXPECT_TRUE(drop >= 0 && drop < 12) << drop << " at " << x;
    }
    EXPECT_GT(redAt({285, 150}), 0);
    EXPECT_EQ(redAt({302, 150}), 0);
}

TEST_F(Lit, AConeShinesWhereItsCarrierFaces) {
    Component& hero = world.spawn(10, 10, "cyan", 195, 145);
    Light& beam = world.addLight(hero, 140);
    beam.cone = 1;
    stepAndCompute();
    EXPECT_GT(redAt({250, 165}), 100);
    EXPECT_EQ(redAt({230, 190}), 0);
    EXPECT_EQ(redAt({150, 150}), 0);
    hero.flipX = true;
    beam.cone = 4.5;
    stepAndCompute();
    EXPECT_EQ(redAt({250, 150}), 0);
    EXPECT_GT(redAt({205, 200}), 100);
}

TEST_F(Lit, EveryKindOfSolidCastsAShadowExceptOneWayPlatforms) {
    world.addLight({100, 150}, 300);
    const auto blocksLight = [&] {
        stepAndCompute();
        return redAt({340, 150}) == 0;
    };
    {
        Component wall(20, 100, "gray", 200, 100);
        world.add(wall);
        EXPECT_FALSE(blocksLight());
        wall.solid = Solid::OneWay;
        EXPECT_FALSE(blocksLight());
        wall.solid = Solid::Block;
        EXPECT_TRUE(blocksLight());
        world.remove(wall);
        world.fake.add(wall);
        EXPECT_TRUE(blocksLight());
        wall.type = Type::Circle;
        EXPECT_TRUE(blocksLight());
        wall.castsShadows = false;
        EXPECT_FALSE(blocksLight());
    }
    TileMap tiles(world, {100, 100}, {{"gray", Solid::SlopeRight}, {"gray", Solid::OneWay}}, {{}, {0, 0, 1}});
    EXPECT_TRUE(blocksLight());
    EXPECT_GT(redAt({340, 70}), 0) << "through the slope's empty half";
    tiles[0].castsShadows = false;
    EXPECT_FALSE(blocksLight());
    tiles[0].castsShadows = true;
    tiles.add(2, 2, 1);
    EXPECT_FALSE(blocksLight());
    MapObject& fence = tiles[0].objects.emplace_back();
    fence.shape = MapObject::Shape::Polyline;
    fence.points = {{200, 100}, {210, 150}, {200, 200}};
    fence.solid = Solid::Block;
    tiles.refreshObjects();
    EXPECT_TRUE(blocksLight());
}

TEST_F(Lit, ACarrierBlocksOnlyTheLightOfOthers) {
    Component& hero = block(190, 140, 20, 20);
    Light& torch = world.addLight(hero, 200);
    torch.offset = {-30, 0};
    stepAndCompute();
    EXPECT_GT(redAt({250, 150}), 100);
    torch.color = "blue";
    world.addLight({170, 150}, 200);
    compute();
    EXPECT_EQ(redAt({250, 150}), 0);
}

TEST_F(Lit, APenumbraWidensWithDistanceAndSoftness) {
    Light& lamp = world.addLight({20, 150}, 1e5);
    block(100, 150, 4, 200);
    const auto penumbraAt = [&](double x) {
        int pixels = 0;
        for (int y = 0; y < 300; ++y) pixels += std::abs(redAt({x, 1.0 * y}) - 127.5) < 120 ? 1 : 0;
        return pixels;
    };
    lamp.softness = 8;
    stepAndCompute();
    EXPECT_NEAR(penumbraAt(180), 16, 4);
    EXPECT_NEAR(penumbraAt(340), 44, 6);
    lamp.softness = 0;
    compute();
    EXPECT_LE(penumbraAt(340), 5);
}

TEST_F(Lit, AWallOfTilesIsTheSameAsOneBlock) {
    world.addLight({61, 97}, 400).softness = 15;
    {
        const TileMap tiles(world, {50, 50}, {{"gray", Solid::Block}}, {{}, {}, {0, 0, 1, 1, 1}, {0, 0, 1, 1, 1}});
        stepAndCompute();
    }
    const Bitmap ofTiles = map.bitmap();
    block(100, 100, 150, 100);
    stepAndCompute();
    EXPECT_EQ(map.bitmap().pixels, ofTiles.pixels);
}

TEST_F(Lit, AWallIsLitALittleWayInAndNotBeyond) {
    world.addLight({150, 150}, 1e4);
    block(200, -500, 20, 650);
    block(200, 150, 100, 500);
    stepAndCompute();
    EXPECT_GT(redAt({203, 200}), 180);
    EXPECT_THAT(redAt({220, 200}), testing::AllOf(testing::Gt(30), testing::Lt(100)));
    EXPECT_LT(redAt({245, 200}), 16);
    EXPECT_EQ(redAt({223, 100}), 0);
}

// Rays are the reference, in mazes of blocks and slopes. Lamps stand anywhere, and so often against a wall.
TEST_F(Lit, ShadowsAgreeWithRays) {
    Random random(1);
    int dark = 0, bright = 0;
    for (int round = 0; round < 30; ++round) {
        TileMap maze(world, {20, 20}, {{"gray", Solid::Block}, {"gray", Solid::SlopeLeft}});
        maze.addMap();
        for (int wall = 0; wall < 14; ++wall) {
            const Cell start{random.integer(0, 19), random.integer(0, 14)};
            const int across = random.integer(0, 1);
            for (int i = random.integer(0, 8); i >= 0; --i)
                maze.add(i == 0 ? 2 : 1, start.tx + i * across, start.ty + i * (1 - across));
        }
        Light lamp(Point{random.range(-50, 450), random.range(-50, 350)}, 1e5);
        if (world.isSolid({lamp.x, lamp.y, 0, 0})) continue;
        world.add(lamp);
        lamp.softness = round % 3 * 3;
        stepAndCompute();
        for (int sample = 0; sample < 150; ++sample) {
            const Point to{random.range(0, 400), random.range(0, 300)};
            if (world.isSolid({to.x - 4, to.y - 4, 8, 8})) continue;
            // A bundle of rays as wide as the lamp and the blur.
            const Point side = trig::direction(trig::atan2(to.x - lamp.x, lamp.y - to.y));
            int blocked = 0;
            for (int i = -5; i <= 5; ++i)
                blocked += world.rayCast(at(lamp) + side * (i * (lamp.softness + 4) / 5), to + side * i) ? 1 : 0;
            if (blocked == 11) {
                ASSERT_LE(redAt(to), 3) << to << " in round " << round;
                ++dark;
            } else if (blocked == 0) {
                ASSERT_GE(redAt(to), 250) << to << " in round " << round;
                ++bright;
            }
        }
    }
    EXPECT_GT(std::min(dark, bright), 500);
}

TEST_F(Lit, NoLightGrazesThroughAnInnerCorner) {
    block(-100, 200, 600, 50);
    block(200, -100, 20, 300);
    Light& lamp = world.addLight({20, 0}, 1e4);
    for (const double height : {0.5, 3.0, 9.0}) {
        lamp.y = 200 - height;
        stepAndCompute();
        for (int x = 260; x < 400; x += 5)
            for (int y = 190; y < 210; ++y) ASSERT_EQ(redAt({1.0 * x, 1.0 * y}), 0) << x << ", " << y;
    }
}

TEST_F(Lit, MovingTheCameraChangesNoLight) {
    world.addLight({-40, 100}, 400);
    block(-20, 110, 10, 10);
    block(100, 60, 30, 30).angle = 0.4;
    const auto samples = [&] {
        stepAndCompute();
        std::vector<double> all;
        for (int y = 30; y < 270; y += 3) all.push_back(redAt({120.3, 1.0 * y}));
        return all;
    };
    const std::vector<double> before = samples();
    EXPECT_THAT(before, testing::Contains(0)) << "a solid out of view casts a shadow";
    for (const double shift : {0.3, 1.7, 23.45}) {
        world.camera.x = world.camera.y = shift;
        EXPECT_THAT(samples(), testing::Pointwise(testing::DoubleNear(1), before));
    }
}

TEST_F(Lit, AShadowMovesSmoothlyAsItsLightPassesAWall) {
    Light& lamp = world.addLight({50, 135}, 1e4);
    block(100, 150, 150, 40);
    world.step();
    std::vector<Pixel> before;
    for (; lamp.y < 165; lamp.y += 0.25) {
        compute();
        int worst = 0;
        for (std::size_t i = 0; i < before.size(); ++i)
            worst = std::max(worst, distance(colorWithBytes(before[i]), colorWithBytes(map.bitmap().pixels[i])));
        EXPECT_LE(worst, 24) << "at " << lamp.y;
        before = map.bitmap().pixels;
    }
}

TEST_F(Lit, LightsAndSolidsAreInterpolatedBetweenTicks) {
    Component& hero = world.spawn(10, 10, "cyan", 40, 100);
    Component& wall = block(200, 100, 20, 60);
    world.addLight(hero, 400);
    stepAndCompute();
    const Bitmap before = map.bitmap();
    hero.speedY = 8;
    wall.speedX = -4;
    stepAndCompute();
    EXPECT_NE(map.bitmap().pixels, before.pixels);
    compute(1);
    EXPECT_EQ(map.bitmap().pixels, before.pixels);
}

TEST_F(Lit, AFlameFlickersSmoothly) {
    world.addLight({200, 150}, 100).flicker = 0.5;
    std::vector<double> levels;
    for (int tick = 0; tick < 60; ++tick) {
        stepAndCompute();
        levels.push_back(redAt({200, 150}));
        EXPECT_NEAR(levels.back(), levels[std::max(tick - 1, 0)], 30);
    }
    const auto [low, high] = std::minmax_element(levels.begin(), levels.end());
    EXPECT_GT(*high - *low, 25);
    EXPECT_GT(*low, 125);
}

TEST_F(Lit, TheMapCoversATurnedView) {
    world.addLight({200, 150}, 1e5);
    toPixels = Transform::translation({200, 150}) * Transform::rotation(0.7) * Transform::translation({-200, -150});
    map.compute(world, toPixels, 400, 300, 0);
    for (const Point corner : {Point{0, 0}, Point{400, 0}, Point{0, 300}, Point{400, 300}}) {
        const Point unit = map.shape().inverse()(corner);
        EXPECT_LT(std::max(std::abs(unit.x), std::abs(unit.y)), 1);
        EXPECT_GT(redAt(toPixels.inverse()(corner)), 250);
    }
}

TEST_F(Lit, ThousandsOfLightsAreReportedAndLowerTheResolution) {
    for (int i = 0; i <= Light::maxInView; ++i) world.addLight({200, 150}, 1e9);
    compute();
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("over 4,096 are in view"), HasSubstr("over 256 with shadows")));
    EXPECT_LT(map.bitmap().pixels.size(), 2000);
    EXPECT_EQ(redAt({0, 0}), 255);
}

TEST_F(Lit, TooManySolidsAreReported) {
    for (int i = 0; i < 17'000; ++i) block(i % 130 * 3, i % 131 * 2.3, 1, 1);
    world.addLight({200, 150}, 1e4);
    stepAndCompute();
    EXPECT_THAT(reports.all, testing::Contains(HasSubstr("over 16,384 convex pieces")));
}

TEST_F(Lit, AnyValueGivesAnOpaqueMapOfBoundedSize) {
    const std::vector<double> values{notANumber, infinity, -infinity, 1e300, -1e300, 1e11, -1e7, 1e-300, 0, -3, 50};
    Random random(2);
    world.scale(80, 60);
    const TileMap tiles(world, {16, 16}, {{"gray", Solid::Block}}, {{}, {0, 1, 1}});
    for (int round = 0; round < 1500; ++round) {
        Component wall(10, 10, "gray", 50, 30, round % 3 == 0 ? Type::Circle : Type::Rect);
        wall.solid = round % 2 == 0 ? Solid::Block : Solid::SlopeLeft;
        Light lamp(Point{16, 16}, 60);
        lamp.cone = round % 4;
        if (round % 5 == 0) lamp.follow(wall);
        world.add(wall);
        world.add(lamp);
        world.lighting = {};
        Transform view;
        const std::vector<double*> fields{&lamp.x,
                                          &lamp.y,
                                          &lamp.radius,
                                          &lamp.angle,
                                          &lamp.cone,
                                          &lamp.softness,
                                          &lamp.flicker,
                                          &lamp.offset.x,
                                          &wall.x,
                                          &wall.width,
                                          &wall.height,
                                          &wall.angle,
                                          &wall.speedY,
                                          &world.lighting.wallDepth,
                                          &world.lighting.resolution,
                                          &view.xAxis.x,
                                          &view.yAxis.x,
                                          &view.origin.y};
        const auto pick = [&](const auto& from) { return from[random.integer(0, static_cast<int>(from.size()) - 1)]; };
        for (int i = 0; i < 3; ++i) *pick(fields) = pick(values);
        if (round % 7 == 0) lamp.alpha = pick(std::vector{static_cast<float>(notANumber), -1.0F, 3e38F});
        steps(world, 2);
        map.compute(world, view, 80, 60, 0.5);
        const std::vector<Pixel>& pixels = map.bitmap().pixels;
        ASSERT_LT(pixels.size(), 5'000'000);
        ASSERT_TRUE(std::all_of(pixels.begin(), pixels.end(), [](Pixel p) { return p >> 24 == 255; }));
    }
}

} // namespace
} // namespace limner
