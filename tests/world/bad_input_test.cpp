// A script can pass any value to the public API and write any value to a public field. None may crash or hang the
// engine. Under the sanitizers these tests also catch overflows and stray writes.
#include "support/level.hpp"
#include "support/pictures.hpp"

#include <array>
#include <climits>
#include <deque>

namespace limner {
namespace {

/// Seeded values: mostly ordinary ones, and often the extremes of their type.
struct AnyValue {
    Random random;

    double number() {
        constexpr std::array extremes{0.0,    -0.0,  1e-320, 1e-3,  1e6,        -1e6,     2147483648.0, 1e18,
                                      3.5e38, 1e308, -1e308, -1e-9, notANumber, infinity, -infinity};
        return random.chance(0.7) ? random.range(-20, 100) : extremes.at(random.bits() % extremes.size());
    }
    int integer() {
        constexpr std::array extremes{INT_MIN, INT_MIN + 1, -1'000'000, -1, 16384, 1'000'000, INT_MAX - 1, INT_MAX};
        return random.chance(0.75) ? random.integer(0, 4) : extremes.at(random.bits() % extremes.size());
    }
    float single() { return static_cast<float>(std::clamp(number(), -3e38, 3e38)); }
    bool flag() { return random.chance(0.5); }
    Point point() { return {number(), number()}; }
    Rect rect() { return {number(), number(), number(), number()}; }
    PixelRect pixels() { return {integer(), integer(), integer(), integer()}; }
    /// Also values that the enum does not name.
    template <class Enum>
    Enum choice() {
        return static_cast<Enum>(static_cast<std::uint8_t>(integer()));
    }
    std::vector<Point> points() {
        std::vector<Point> all(random.bits() % 24);
        for (Point& each : all) each = point();
        return all;
    }
    TileLayout layout() {
        return {number(), number(), choice<Orientation>(), integer(), integer(), flag(), flag(), flag(), number()};
    }
    InputEvent input() {
        const std::array<InputEvent, 8> events{event::KeyChange{choice<Key>(), flag()},
                                               event::MouseMove{point()},
                                               event::MouseChange{choice<MouseButton>(), flag()},
                                               event::Wheel{number()},
                                               event::TouchChange{integer(), point(), flag()},
                                               event::PadPlug{integer(), flag()},
                                               event::PadChange{integer(), choice<PadButton>(), flag()},
                                               event::PadMove{integer(), choice<PadAxis>(), number()}};
        return events.at(random.bits() % events.size());
    }
};

/// A game that makes random calls, also from inside its own handlers.
class RandomGame {
public:
    RandomGame(TestDisplay& display, std::uint64_t seed) : display_(display), any_{Random(seed)} {
        for (int i = 0; i < 6; ++i) display.add(sprites_.emplace_back(image_, 4, 4, 4, 1, 10 * i, 0));
    }

    void act() {
        constexpr std::array actions{&RandomGame::writeFields, &RandomGame::writeFields, &RandomGame::callComponent,
                                     &RandomGame::animate,     &RandomGame::editMap,     &RandomGame::query,
                                     &RandomGame::callWorld,   &RandomGame::setHandler,  &RandomGame::callCamera};
        (this->*actions.at(any_.random.bits() % actions.size()))(sprite());
    }

private:
    Sprite& sprite() { return sprites_.at(any_.random.bits() % sprites_.size()); }
    int oneOf(int count) { return any_.random.integer(0, count - 1); }

    void writeFields(Sprite& c) {
        const std::array numbers{&c.x,     &c.y,       &c.width,  &c.height, &c.speedX, &c.speedY,
                                 &c.angle, &c.gravity, &c.bounce, &c.aX,     &c.radius, &c.frameSpeed};
        const std::array integers{&c.life, &c.currentFrame, &c.firstFrame, &c.frameCount, &c.passes};
        *numbers.at(oneOf(numbers.size())) = any_.number();
        switch (oneOf(6)) {
        case 0: *integers.at(oneOf(integers.size())) = any_.integer(); break;
        case 1: c.solid = any_.choice<Solid>(); break;
        case 2: c.collide = any_.choice<Collide>(); break;
        case 3: c.type = any_.choice<Type>(); break;
        case 4: (any_.flag() ? c.scale : c.alpha) = any_.single(); break;
        default: c.physics = any_.flag(), c.isCircle = any_.flag(), c.angularMovement = any_.flag();
        }
    }

    void callComponent(Sprite& c) {
        switch (oneOf(9)) {
        case 0: return c.destroy();
        case 1: return display_.fake.add(c);
        case 2: return group_.add(c);
        case 3: return move::project(c, any_.number(), any_.number(), any_.number(), any_.number());
        case 4: return move::position(c, any_.choice<Side>(), any_.number());
        case 5: return c.setText("a\nb", Font(any_.number(), "Arial"));
        case 6: group_.spawn(any_.number(), any_.number(), image_, any_.number(), any_.number()).life = 3; return;
        default: return display_.add(c, oneOf(8) == 0 ? any_.integer() : 0);
        }
    }

    void animate(Sprite& c) {
        c.direction = any_.choice<Direction>();
        switch (oneOf(5)) {
        case 0: return c.gotoFrame(any_.integer());
        case 1: return c.playOnce([this](Sprite&) { act(); });
        case 2: c.image = image_.region(any_.integer(), any_.integer(), any_.integer(), any_.integer()); return;
        case 3: c.image = SpriteSheet({{image_}}, any_.point()).withHitBox(any_.pixels()).frame(0).image; return;
        default:
            particles_.burst(any_.number(), any_.number(), std::min(any_.integer(), 9),
                             {.width = any_.number(),
                              .life = any_.integer(),
                              .friction = any_.number(),
                              .alpha = any_.number(),
                              .alphaFade = any_.number(),
                              .rotationSpeed = any_.number()});
        }
    }

    void editMap(Sprite& c) {
        TileKind kind(c);
        kind.size = any_.point();
        kind.offset = any_.point();
        kind.shapes = {{any_.points(), any_.flag()}};
        kind.frames = {{static_cast<TileId>(any_.integer()), any_.number()}};
        MapLayer& layer = map_[any_.integer()];
        switch (oneOf(6)) {
        case 0: map_ = TileMap(display_, any_.layout(), {kind, {"red", Solid::Block}}, {{1, 2}, {2, 1}}); return;
        case 1: return map_.setKind(oneOf(4), kind);
        case 2: (any_.flag() ? layer.offset : layer.parallax) = any_.point(); return;
        case 3: {
            MapObject& object = layer.objects.emplace_back();
            object.shape = any_.choice<MapObject::Shape>();
            object.width = any_.number();
            object.points = any_.points();
            object.tile = any_.integer();
            object.solid = any_.choice<Solid>();
            return map_.refreshObjects();
        }
        default: return map_.add(any_.integer(), any_.integer(), any_.integer(), any_.flag() ? 0 : any_.integer());
        }
    }

    void query(Sprite& c) {
        display_.rayCast(any_.point(), any_.point(), &c);
        display_.isSolid(any_.rect());
        group_.rayCast(any_.point(), any_.point());
        map_.tilesAt(c);
        map_.rTile(any_.integer(), any_.integer());
        map_.cellAt(any_.point());
        map_.cellBox(any_.integer(), any_.integer());
        group_.forEachNear(group_, any_.number(), [this](Component& a, Component&) {
            if (oneOf(4) == 0) a.destroy();
        });
    }

    void callWorld(Sprite& c) {
        switch (oneOf(7)) {
        case 0: return display_.camera.setZoom(any_.number());
        case 1: return display_.camera.follow(c, any_.flag());
        case 2: return display_.camera.keepWithin(any_.rect());
        case 3: return display_.sortByY(0, any_.flag());
        case 4: display_.scene = oneOf(4) == 0 ? any_.integer() : 0; return;
        default: return display_.post(any_.input());
        }
    }

    void callCamera(Sprite& c) {
        Camera& camera = *cameras_.at(any_.random.bits() % cameras_.size());
        switch (oneOf(11)) {
        case 0: return cameras_.push_back(&display_.addCamera(any_.rect()));
        case 1: return display_.removeCamera(camera);
        case 2: camera.viewport = any_.flag() ? std::optional(any_.rect()) : std::nullopt; return;
        case 3: (any_.flag() ? camera.deadZone : camera.lookAhead) = any_.point(); return camera.follow(c);
        case 4: return camera.frame(group_, {any_.number(), any_.number(), any_.number(), any_.flag()});
        case 5: return camera.frame({c, sprite()});
        case 6: return camera.zoomTo(any_.number(), any_.point());
        case 7: return camera.shakeFor(any_.number(), any_.number(), any_.number());
        case 8: return camera.fade("red", any_.number(), [this] { act(); });
        case 9: return camera.flash("white", any_.number());
        default: camera.hidden = any_.flag(), camera.firstLayer = static_cast<std::int16_t>(oneOf(2));
        }
    }

    void setHandler(Sprite& c) {
        switch (oneOf(5)) {
        case 0: return c.onMove([this](Component&) { act(); });
        case 1: return c.onDraw([this](Component&, Canvas&) { act(); });
        case 2: return c.onHitSolid([this](Component&, const Hit&) { act(); });
        case 3: display_.after(any_.number(), [this] { act(); }); return;
        default:
            display_.tween(c, &Component::x, any_.number(), any_.number(),
                           {any_.choice<Ease>(), [this](Component&) { act(); }});
        }
    }

    TestDisplay& display_;
    AnyValue any_;
    std::vector<Camera*> cameras_{&display_.camera};
    Image image_ = plainImage(8, 8, "red");
    std::deque<Sprite> sprites_;
    Group<> group_{display_};
    TileMap map_ = levelOf(display_, {"#  #", "#/=#", "####"});
    ParticleSystem particles_{display_};
};

TEST(BadInput, AfterAnyCallsAndWritesTheWorldStillMovesAndDraws) {
    const Reports reports;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        TestDisplay display({.width = 48, .height = 32});
        RandomGame game(display, seed);
        display.update = [&game](double) {
            for (int i = 0; i < 10; ++i) game.act();
        };
        for (int frame = 0; frame < 6; ++frame) {
            ASSERT_TRUE(display.ticks(4));
            ASSERT_EQ(display.picture().width, 48);
        }
        ASSERT_EQ(display.frameNo(), 24);
        ASSERT_FALSE(std::isnan(display.mouse.screen.x + display.mouse.wheel + display.gamepads[0].leftTrigger));
    }
}

TEST(BadInput, AnEventWithANonFiniteNumberIsReportedAndIgnored) {
    const Reports reports;
    World world;
    world.post(event::MouseMove{{3, 4}});
    world.post(event::MouseMove{{notANumber, 0}});
    world.post(event::TouchChange{1, {0, infinity}, true});
    world.post(event::Wheel{notANumber});
    world.post(event::PadMove{0, PadAxis::LeftX, -infinity});
    world.step();
    EXPECT_EQ(world.mouse.screen, (Point{3, 4}));
    EXPECT_EQ(world.mouse.wheel, 0);
    EXPECT_TRUE(world.touches.empty());
    EXPECT_EQ(world.gamepads[0].leftStick, Point{});
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("NaN or infinite")));
}

TEST(BadInput, AnEndlessChainOfFramesCutFromFramesIsRefused) {
    const Reports reports;
    SpriteSheet sheet(plainImage(4, 4, "red"), {4, 4}, 1);
    for (int i = 0; i < 100; ++i) sheet = sheet.withHitBox({0, 0, 4, 4});
    const Image deepest = sheet.frame(0).image;
    EXPECT_EQ(sheet.withHitBox({0, 0, 4, 4}).frame(0).image, deepest);
    EXPECT_EQ(SpriteSheet(deepest, {4, 4}, 1).count(), 0);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("more than 64 times over")));
}

TEST(BadInput, AHugeHexSideOrPolygonIsReportedAndLeftOut) {
    const Reports reports;
    World world;
    TileKind kind("red", Solid::Block);
    kind.shapes = {{{{0, 1e308}, {1, -1e308}, {2, 0}}}};
    const TileMap map(world, {.orientation = Orientation::Hexagonal, .hexSide = infinity}, {kind}, {{1}});
    EXPECT_EQ(map.bounds(), (Rect{0, 0, 32, 32}));
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("hexSide is"), HasSubstr("a solid polygon was ignored")));
}

TEST(BadInput, AHugeBoxCrossesAMapWithoutReadingItAtEveryStep) {
    World world;
    const TileMap map(world, {16, 16}, {{"red", Solid::OneWay}}, TileMap::Rows(200, std::vector<TileId>(200, 1)));
    Component box(1e7, 1e7, "blue", -1e7 - 10, -5e6);
    box.collide = Collide::Slide;
    box.speedX = 3e7;
    world.add(box);
    world.step(); // read in steps of 64 pixels, this is 2,600 million tiles
    EXPECT_EQ(box.x, 2e7 - 10);
}

TEST(BadInput, AComponentStillCollidesAfterItMovesToAnotherWorld) {
    World first;
    World second;
    const TileMap floor = levelOf(second, {" ", " ", "#"});
    Component hero = walker(0, 0);
    first.add(hero);
    first.step();
    second.add(hero);
    steps(second, 30);
    EXPECT_TRUE(hero.onGround());
    EXPECT_EQ(hero.y, 18);
}

TEST(BadInput, AReportHandlerMayReplaceItself) {
    auto captured = std::make_shared<int>();
    const std::weak_ptr<int> watched = captured;
    bool stayedAlive = false;
    setReportHandler([held = std::move(captured), &watched, &stayedAlive](std::string_view) {
        setReportHandler({});
        stayedAlive = !watched.expired();
    });
    report("once");
    EXPECT_TRUE(stayedAlive);
    EXPECT_TRUE(watched.expired());
}

} // namespace
} // namespace limner
