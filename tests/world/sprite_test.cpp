#include "support/common.hpp"

namespace limner {
namespace {

using Frames = std::vector<int>;

/// The frame that each of the next ticks leaves showing.
Frames shown(World& world, const Sprite& sprite, int ticks, const Update& update = {}) {
    Frames frames;
    for (int i = 0; i < ticks; ++i) {
        world.step(update);
        frames.push_back(sprite.currentFrame);
        EXPECT_EQ(sprite.image, sprite.sheet().frame(sprite.currentFrame).image);
    }
    return frames;
}

struct Sprites : testing::Test {
    Sprites() {
        world.add(sprite);
        world.add(hero);
        hero.addAnimation("run", 4, 6, 1);
        hero.addAnimation("jump", 8, 9, 2, false);
    }

    World world;
    Sprite sprite{"sheet.png", 16, 24, 3, 2};
    AnimatedSprite hero{"sheet.png", 16, 24};
};

TEST_F(Sprites, ShowEachFrameForFrameSpeedTicksAndLoop) {
    EXPECT_EQ(sprite.box(), (Rect{0, 0, 16, 24}));
    EXPECT_EQ(shown(world, sprite, 8), (Frames{0, 0, 1, 1, 2, 2, 0, 0}));
}

TEST_F(Sprites, TakeOneStepATickWhetherOrNotTheGameAsksOrReplacesTheirMotion) {
    sprite.onMove([](Component&) {});
    const Update asking = [&](double) {
        sprite.updateAnimation();
        sprite.updateAnimation();
    };
    EXPECT_EQ(shown(world, sprite, 4, asking), (Frames{0, 0, 1, 1}));
    EXPECT_EQ(shown(world, sprite, 4), (Frames{2, 2, 0, 0}));
}

TEST_F(Sprites, StopPlayAndTakeAWrittenFrame) {
    sprite.stop();
    sprite.currentFrame = 2;
    EXPECT_EQ(shown(world, sprite, 3), (Frames{2, 2, 2}));
    sprite.play();
    sprite.hide();
    sprite.show();
    EXPECT_EQ(shown(world, sprite, 3), (Frames{2, 2, 0}));
}

TEST_F(Sprites, PlayOnceHoldsTheLastFrameAndCallsBackOnce) {
    int completions = 0;
    sprite.playOnce([&](Sprite&) { ++completions; });
    EXPECT_EQ(shown(world, sprite, 6), (Frames{0, 0, 1, 1, 2, 2}));
    EXPECT_EQ(completions, 0);
    EXPECT_EQ(shown(world, sprite, 3), (Frames{2, 2, 2}));
    EXPECT_EQ(completions, 1);
    EXPECT_FALSE(sprite.isPlaying());
    sprite.onComplete = [&](Sprite&) { completions += 10; };
    sprite.playOnce();
    steps(world, 10);
    EXPECT_EQ(completions, 11);
}

TEST_F(Sprites, MayDestroyThemselvesWhenComplete) {
    auto blast = std::make_unique<Sprite>("sheet.png", 8, 8, 2, 1);
    blast->playOnce([&](Sprite&) { blast.reset(); });
    world.add(*blast);
    world.spawn<Sprite>("sheet.png", 8, 8, 2, 1).playOnce(&Component::destroy);
    steps(world, 3);
    EXPECT_EQ(world.count(), 2);
}

TEST_F(Sprites, AskingForTheCurrentClipChangesNothing) {
    EXPECT_EQ(shown(world, hero, 2), (Frames{0, 0}));
    EXPECT_EQ(shown(world, hero, 5, [&](double) { hero.playAnimation("run"); }), (Frames{4, 5, 6, 4, 5}));
}

TEST_F(Sprites, AOneShotClipEndsPausedAndTheNextClipPlays) {
    EXPECT_EQ(shown(world, hero, 6, [&](double) { hero.playAnimation("jump"); }), (Frames{8, 8, 9, 9, 9, 9}));
    EXPECT_TRUE(hero.paused);
    hero.playAnimation("run");
    EXPECT_EQ(shown(world, hero, 2), (Frames{4, 5}));
}

TEST_F(Sprites, AFinishedClipPlaysAgainWhenItIsAskedForAnew) {
    hero.playAnimation("jump");
    EXPECT_EQ(shown(world, hero, 2), (Frames{8, 8}));
    hero.playAnimation("jump");
    EXPECT_EQ(shown(world, hero, 4), (Frames{9, 9, 9, 9}));
    EXPECT_TRUE(hero.isFinished());
    hero.playAnimation("jump");
    EXPECT_EQ(shown(world, hero, 3), (Frames{8, 8, 9}));
    hero.playAnimation("jump", true);
    EXPECT_EQ(shown(world, hero, 5), (Frames{8, 8, 9, 9, 9}));
    hero.play();
    EXPECT_EQ(shown(world, hero, 5), (Frames{8, 8, 9, 9, 9}));
    hero.reset();
    EXPECT_FALSE(hero.isFinished());
    hero.playAnimation("jump");
    EXPECT_EQ(shown(world, hero, 3), (Frames{8, 8, 9}));
}

TEST_F(Sprites, AStoppedClipResumesWhenItIsAskedForAnew) {
    const Update asking = [&](double) { hero.playAnimation("run"); };
    EXPECT_EQ(shown(world, hero, 2, asking), (Frames{4, 5}));
    hero.stop();
    EXPECT_EQ(shown(world, hero, 2, asking), (Frames{5, 5}));
    world.step();
    EXPECT_EQ(shown(world, hero, 2, asking), (Frames{6, 4}));
}

TEST_F(Sprites, AnUnknownClipIsReportedWithTheKnownOnes) {
    const Reports reports;
    hero.playAnimation("run");
    hero.playAnimation("rnu");
    EXPECT_EQ(hero.currentAnim(), "run");
    EXPECT_THAT(reports.all, ElementsAre(testing::AllOf(HasSubstr("\"rnu\""), HasSubstr("jump, run"))));
}

TEST_F(Sprites, PlayInReverseAndPingPong) {
    const auto played = [&](const Animation& clip) {
        SpriteSheet sheet(Image("sheet.png"), {8, 8}, 4);
        sheet.addAnimation("clip", clip);
        AnimatedSprite actor(sheet);
        world.add(actor);
        actor.playAnimation("clip");
        return shown(world, actor, 8);
    };
    EXPECT_EQ(played({3, 1, 1}), (Frames{3, 2, 1, 3, 2, 1, 3, 2}));
    EXPECT_EQ(played({1, 3, 1, true, Direction::PingPong}), (Frames{1, 2, 3, 2, 1, 2, 3, 2}));
    EXPECT_EQ(played({1, 3, 1, false, Direction::PingPongReverse, 2}), (Frames{3, 2, 1, 2, 3, 3, 3, 3}));
    EXPECT_EQ(played({0, 1, 1, false, Direction::Forward, 3}), (Frames{0, 1, 0, 1, 0, 1, 1, 1}));
}

TEST(SpriteTimes, AddUpToTheSheetsOwnAtAnyTickRate) {
    for (const int rate : {30, 50, 60, 144}) {
        World world({.tickRate = rate});
        Sprite sprite(SpriteSheet({{{}, 70}, {{}, 25}, {{}, 105}}, {8, 8}));
        sprite.loop = false;
        sprite.passes = 10;
        world.add(sprite);
        steps(world, 2 * rate);
        EXPECT_TRUE(sprite.isPlaying()) << rate;
        world.step();
        EXPECT_FALSE(sprite.isPlaying()) << rate;
    }
}

TEST(SpriteSheets, AClipAddedToOneSpriteIsNotAnothers) {
    SpriteSheet sheet(Image("sheet.png"), {8, 8}, 4);
    sheet.addAnimation("idle", {0, 1});
    AnimatedSprite one(sheet);
    const AnimatedSprite other(sheet);
    one.addAnimation("run", 2, 3, 5);
    EXPECT_EQ(one.animations().size(), 2);
    EXPECT_EQ(other.animations().size(), 1);
}

TEST(SpriteSheets, InvalidSizesAndClipsAreReported) {
    const Reports reports;
    const Sprite flat("sheet.png", 0, 16, 4, 1);
    AnimatedSprite hero("sheet.png", 8, 8);
    hero.addAnimation("bad", -1, 2, 1);
    hero.sheet().withHitBox({4, 4, 8, 8});
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("0x16"), HasSubstr("\"bad\" was not added"), HasSubstr("hit box")));
}

} // namespace
} // namespace limner
