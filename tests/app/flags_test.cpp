#include "files.hpp"
#include "support/pictures.hpp"
#include "support/process.hpp"

#include <limner/net.hpp>

namespace limner {
namespace {

struct Flags : testing::Test {
    Display& open(std::vector<const char*> arguments) {
        arguments.insert(arguments.begin(), "game");
        reports.all.clear();
        display.reset();
        display =
            std::make_unique<Display>(DisplayOptions{.width = 40, .height = 30}, arguments.size(), arguments.data());
        return *display;
    }

    Reports reports;
    std::unique_ptr<Display> display;
};

TEST_F(Flags, FramesRunsOneTickEachAndScreenshotSavesTheLast) {
    const Scratch scratch;
    const std::string path = scratch.path("last frame.png");
    for (const char* renderer : {"--renderer=cpu", "--renderer=gl"}) {
        Display& game = open({"--headless", "--frames", "010", "--screenshot", path.c_str(), renderer});
        Component box(1, 1, "red");
        box.speedX = 2;
        game.add(box);
        EXPECT_EQ(game.run(), 0);
        EXPECT_EQ(game.frameNo(), 10);
        EXPECT_EQ(game.renderer() == Renderer::Gl, std::string_view(renderer).ends_with("gl"));
        EXPECT_EQ(readImage(path).row(0)[20], premultiplied("red"));
    }
}

TEST_F(Flags, ASeedFixesTheRandomNumbersAndWithoutOneRunsDiffer) {
    EXPECT_EQ(open({"--seed", "18446744073709551615"}).random.bits(), Random(~std::uint64_t{0}).bits());
    const std::uint64_t first = open({}).random.bits();
    EXPECT_NE(open({}).random.bits(), first);
}

TEST_F(Flags, AGamesOwnPassThroughInOrder) {
    Display& game =
        open({"-v", "--level", "3", "--headless", "my map.tmx", "--frames=1", "--name=a b", "-12", "--", "--seed"});
    EXPECT_THAT(game.args(), ElementsAre("-v", "--level", "3", "my map.tmx", "--name=a b", "-12", "--", "--seed"));
    EXPECT_EQ(game.run(), 0);
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Flags, AGameAsksForItsOwnByName) {
    Display& game = open({"--count", "-7", "--spin", "--name", "Zoë"});
    EXPECT_EQ(game.option("--count", 1, -10, 10, ""), -7);
    EXPECT_EQ(game.option("--count", 1, -10, 10, ""), -7);
    EXPECT_EQ(game.option("--lives", 3, 1, 9, ""), 3);
    EXPECT_EQ(game.option("--name", "nobody", ""), "Zoë");
    EXPECT_TRUE(game.flag("--spin", ""));
    EXPECT_FALSE(game.flag("--mute", ""));
}

TEST_F(Flags, ABadOneIsNamedAndTheGameDoesNotStart) {
    const std::vector<std::pair<std::vector<const char*>, const char*>> cases{
        {{"--renderer", "vulkan"}, "--renderer is \"vulkan\"; expected auto, gl or cpu"},
        {{"--frames", "ten"}, "--frames is \"ten\"; expected a whole number"},
        {{"--frames", "0"}, "from 1 to"},
        {{"--seed", "-1"}, "--seed is \"-1\""},
        {{"--seed", "99999999999999999999"}, "--seed is"},
        {{"--screenshot"}, "--screenshot needs a value: FILE"},
        {{"--screenshot", "--headless"}, "--screenshot needs a value"},
        {{"--screenshot", "--frames", "2", "--spin"}, "--screenshot needs a value"},
        {{"--screenshot", "--frames", "2", "stray"}, "--screenshot needs a value"},
        {{"--headless=no"}, "--headless takes no value"},
        {{"--count", "1e3"}, "--count is \"1e3\""},
        {{"--frame", "2"}, "unknown argument \"--frame\""},
    };
    for (const auto& [arguments, message] : cases) {
        setReportHandler([this](std::string_view line) { reports.all.emplace_back(line); }); // forget the last case
        Display& game = open(arguments);
        game.option("--count", 0, 0, 9, "");
        EXPECT_EQ(game.run(), 2) << message;
        EXPECT_EQ(game.frameNo(), 0);
        EXPECT_THAT(reports.all, ElementsAre(HasSubstr(message)));
    }
}

TEST_F(Flags, AGameThatAsksForNoneIsToldOfAnUnknownOneAndRuns) {
    EXPECT_EQ(open({"--headless", "--frames", "1", "--level", "3"}).run(), 0);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("unknown argument \"--level\"")));
}

TEST_F(Flags, AClientThatIsMadeAfterRunStillHasItsFlags) {
    Display& game = open({"--headless", "--frames", "3", "--server", "not an address", "--spin"});
    game.flag("--spin", "");
    std::optional<net::Client> client;
    const auto joinLate = [&](double) {
        if (game.frameNo() == 1) client.emplace(game, net::ClientOptions{.server = "nor is this"});
        if (client) client->update();
    };
    EXPECT_EQ(game.run(joinLate), 0);
    EXPECT_THAT(client ? client->problem() : "", HasSubstr("not an address"));
}

TEST_F(Flags, WithNoScreenTheMessageNamesHeadless) {
    EXPECT_EQ(open({"--frames", "1"}).run(), 1);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("there is no screen. Run with --headless")));
}

TEST_F(Flags, AScreenshotOverwritesOnlyAPngOrAnEmptyFile) {
    const Scratch scratch;
    const std::string source = scratch.write("main.png", "int main() {}");
    Display& refused = open({"--headless", "--frames", "1", "--screenshot", source.c_str()});
    EXPECT_EQ(refused.run(), 2);
    EXPECT_EQ(refused.frameNo(), 0);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("which is not a PNG")));
    EXPECT_EQ(contentsOf(source), "int main() {}");

    const std::string empty = scratch.write("empty", "");
    for (int run = 0; run < 2; ++run)
        EXPECT_EQ(open({"--headless", "--frames", "1", "--screenshot", empty.c_str()}).run(), 0);
    EXPECT_EQ(readImage(empty).width, 40);

    const std::string both = scratch.path("both");
    EXPECT_EQ(open({"--headless", "--frames", "1", "--screenshot", both.c_str(), "--record", both.c_str()}).run(), 1);
    EXPECT_TRUE(contentsOf(both).starts_with("LIMNPLAY"));
}

TEST_F(Flags, AScreenshotThatFailsFailsTheRun) {
    EXPECT_EQ(open({"--headless", "--frames", "1", "--screenshot", "/dev/full"}).run(), 1);
}

} // namespace
} // namespace limner
