#include "navigation/walking.hpp"

namespace limner {
namespace {

const std::vector<std::string> twoRooms{
    "#########", //
    "#   #   #", //
    "#   #   #", //
    "#       #", //
    "#########",
};

TEST(Path, GoesStraightInAnEmptyWorld) {
    World world;
    const Path path = findPath(world, {1, 2}, {301, 402});
    EXPECT_THAT(path.points, ElementsAre(Point{1, 2}, Point{301, 402}));
    EXPECT_EQ(path.length, 500);
    EXPECT_THAT(findPath(world, {1, 2}, {1, 2}).points, ElementsAre(Point{1, 2}));
}

TEST(Path, GoesRoundASolidWithNoMapAndNoticesAPlainWriteAtOnce) {
    World world;
    Component wall = solidBox({100, -500, 10, 1000});
    world.add(wall);
    const Path path = findPath(world, {0, 0}, {200, 0}, {.width = 20, .height = 20});
    EXPECT_NEAR(path.length, 1080, 40);
    EXPECT_TRUE(canWalk(world, path, {20, 20}));
    wall.x = 3000;
    EXPECT_EQ(findPath(world, {0, 0}, {200, 0}).length, 200);
    EXPECT_GT(findPath(world, {0, 0}, {3100, 0}).length, 3200);
}

TEST(Path, CrossesWhatIsNotInItsMaskAndIsForTheHitBox) {
    World world;
    Component fence = solidBox({100, -500, 10, 1000});
    Component bird(200, 200, "red", -100, -100);
    bird.setHitBox(Rect{95, 95, 10, 10});
    world.add(fence);
    world.add(bird);
    EXPECT_GT(findPath(bird, Point{200, 0}).length, 1000);
    fence.collisionLayers = 2;
    bird.collisionMask = 1;
    EXPECT_EQ(findPath(bird, Point{200, 0}).length, 200);
    EXPECT_GT(findPath(world, {0, 0}, {200, 0}, {.mask = 2}).length, 1000);
    fence.collisionLayers = 1;
    EXPECT_EQ(findPath(world, {0, 0}, {200, 0}, {.mask = 2}).length, 200);
}

TEST(Path, FitsADoorOfExactlyItsSizeAndNoSmaller) {
    World world;
    const TileMap map = levelOf(world, twoRooms);
    EXPECT_TRUE(findPath(world, tileCenter(2, 2), tileCenter(6, 2), {.width = 16, .height = 16}).found);
    const Path path = findPath(world, tileCenter(2, 2), tileCenter(6, 2), {.width = 16, .height = 16.01});
    EXPECT_FALSE(path.found);
    EXPECT_TRUE(path.points.empty());
}

TEST(Path, HasNoneToAGoalInsideASolidAndStopsShortOfOneBesideIt) {
    World world;
    const TileMap map = levelOf(world, twoRooms);
    EXPECT_FALSE(findPath(world, tileCenter(2, 2), tileCenter(4, 2)).found);
    EXPECT_EQ(findPath(world, tileCenter(2, 2), {63, 40}, {.width = 10, .height = 10}).points.back(), (Point{59, 40}));
}

TEST(Path, DoesNotCrossALineBetweenCellsOrAOneWayPlatform) {
    World world;
    TileMap map = levelOf(world, twoRooms);
    MapObject& line = map[0].objects.emplace_back();
    line.shape = MapObject::Shape::Polyline;
    line.points = {{64, 48}, {64, 64}};
    line.solid = Solid::Block;
    map.refreshObjects();
    EXPECT_FALSE(findPath(world, tileCenter(2, 2), tileCenter(6, 2)).found);
    map.take(line);
    EXPECT_TRUE(findPath(world, tileCenter(2, 2), tileCenter(6, 2)).found);
    map.add(2, 4, 3);
    EXPECT_FALSE(findPath(world, tileCenter(2, 2), tileCenter(6, 2)).found);
}

TEST(Path, IgnoresItsOwnBodyAndItsTargetButNotOtherSolids) {
    World world;
    const TileMap map = levelOf(world, twoRooms);
    Component body = solidBox({18, 18, 12, 12});
    Component chest = solidBox({96, 16, 32, 32});
    world.add(body);
    world.fake.add(chest);
    EXPECT_EQ(findPath(body, chest).points.back(), chest.center());
    EXPECT_FALSE(findPath(body, chest.center()).found);
}

TEST(Path, KeepsToTheMapOrToItsBounds) {
    World world;
    const TileMap map = levelOf(world, {"  #  ", "  #  "});
    EXPECT_FALSE(findPath(world, tileCenter(0, 0), tileCenter(4, 0)).found);
    EXPECT_TRUE(findPath(world, tileCenter(-1, 0), tileCenter(4, 0)).found);
    const Path below = findPath(world, tileCenter(0, 0), tileCenter(4, 0), {.bounds = Rect{0, 0, 80, 48}});
    for (const Point corner : below.points) EXPECT_GT(corner.y, 0);
    EXPECT_GT(below.length, 96);
}

TEST(Path, FollowsAnAreaThatMovesAndTheSceneThatIsCurrent) {
    World world;
    for (const double y : {-40.0, 100.0, -40.0}) {
        const Path path = findPath(world, {0, 0}, {200, 0}, {.areaCosts = {{{50, y, 100, 80}, 10}}});
        EXPECT_EQ(path.length > 200, y < 0);
    }
    TileMap map = levelOf(world, {" # "});
    map.onlyIn = 1;
    for (const int scene : {0, 1, 0}) {
        world.scene = scene;
        EXPECT_EQ(findPath(world, tileCenter(0, 0), tileCenter(2, 0)).found, scene == 0);
    }
}

TEST(Path, WorksFarOutOnAnEndlessMapAndOnAnIsometricOne) {
    World world;
    TileMap endless(world, {.tileWidth = 16, .tileHeight = 16, .infinite = true}, {{"gray", Solid::Block}});
    endless.add(1, -1'000'000, -1'000'000);
    for (int ty = -3; ty <= 3; ++ty) endless.add(1, 999'990, 999'990 + ty);
    const Path path = findPath(world, tileCenter(999'985, 999'990), tileCenter(999'995, 999'990));
    EXPECT_NEAR(path.length, 215, 15);
    endless.destroy();

    TileMap diamond(world, {64, 32, Orientation::Isometric}, {{"gray", Solid::Block}},
                    TileMap::Rows(9, {0, 0, 0, 0, 0, 0, 0}));
    for (int ty = 2; ty < 7; ++ty) diamond.add(1, 3, ty);
    const Path round =
        findPath(world, diamond.cellBox(1, 4).center(), diamond.cellBox(5, 4).center(), {.width = 8, .height = 8});
    ASSERT_GT(round.points.size(), 2);
    EXPECT_TRUE(canWalk(world, round, {8, 8}));
}

TEST(Path, ReportsBadInput) {
    World world;
    const Reports reports;
    EXPECT_FALSE(findPath(world, {notANumber, 0}, {}).found);
    EXPECT_FALSE(findPath(world, {}, {0, infinity}).found);
    EXPECT_FALSE(findPath(world, {}, {1e9, 0}).found);
    EXPECT_FALSE(findPath(world, {}, {}, {.width = -1}).found);
    EXPECT_FALSE(findPath(world, {}, {}, {.tileCosts = {{1, 0}}}).found);
    EXPECT_FALSE(findPath(world, {}, {}, {.areaCosts = {{{0, 0, notANumber, 1}}}}).found);
    EXPECT_FALSE(findPath(world, {}, {}, {.cellSize = 1e-9}).found);
    EXPECT_FALSE(findPath(Component(), Point{}).found);
    EXPECT_THAT(reports.all,
                ElementsAre(HasSubstr("the point"), HasSubstr("the point 0, "), HasSubstr("2048 cells apart"),
                            HasSubstr("width is -1"), HasSubstr("a cost is 0"), HasSubstr("a box's width"),
                            HasSubstr("cellSize"), HasSubstr("on no display")));
}

TEST(Path, SurvivesSolidsAndBodiesOfAnySize) {
    World world;
    Component solid = solidBox({});
    Component body;
    world.add(solid);
    world.add(body);
    for (const double odd : {notANumber, infinity, -infinity, 1e300, -1.0, 0.0}) {
        for (double* field : {&solid.x, &solid.width, &solid.angle, &body.height}) {
            solid.x = solid.y = -5000;
            solid.width = solid.height = body.height = 10;
            solid.angle = 0;
            *field = odd;
            const Reports ignored;
            const Path path = findPath(body, Point{90, 0}, {.bounds = Rect{-200, -200, 400, 400}});
            EXPECT_TRUE(path.found || field != &solid.x) << odd;
        }
    }
}

TEST(FlowField, LeadsToItsGoalAndOutlivesItsWorld) {
    auto world = std::make_unique<World>();
    TileMap map = levelOf(*world, twoRooms);
    FlowField field(*world, tileCenter(7, 1), {.width = 12, .height = 12});
    Point at = tileCenter(1, 1) + Point{1, -2};
    for (int i = 0; i < 300; ++i) {
        at = at + field.direction(at) * 0.5;
        ASSERT_FALSE(world->isSolid({at.x - 6, at.y - 6, 12, 12})) << at;
    }
    EXPECT_LE(trig::length(at - field.goal()), 0.5);
    EXPECT_EQ(field.direction(field.goal()), Point{});

    map.add(1, 4, 3);
    world->step();
    EXPECT_EQ(field.direction(tileCenter(1, 1)), Point{});
    EXPECT_EQ(field.cost(tileCenter(5, 1)), 32);
    world.reset();
    EXPECT_EQ(field.cost(tileCenter(5, 1)), infinity);
}

} // namespace
} // namespace limner
