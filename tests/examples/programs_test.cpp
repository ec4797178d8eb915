#include "files.hpp"
#include "support/common.hpp"
#include "support/desktop.hpp"

#include <csignal>
#include <set>

namespace limner {
namespace {

std::string program(const std::string& name) {
    return EXAMPLES "/" + name + "/" + name;
}

std::size_t colorsIn(const std::string& path) {
    const Bitmap bitmap = readImage(path);
    return std::set(bitmap.pixels.begin(), bitmap.pixels.end()).size();
}

TEST(Examples, EachRunsQuietlyFromAnyFolderAndDrawsItsGame) {
    const Scratch scratch;
    for (const char* name : {"explorer", "hello", "platformer", "shooter", "sprites"}) {
        Process game({"env", "-C", scratch.path("."), program(name), "--headless", "--seed", "1", "--frames", "30",
                      "--screenshot", "shot.png"});
        EXPECT_EQ(game.wait(), 0);
        EXPECT_EQ(game.output(), "");
        EXPECT_GT(colorsIn(scratch.path("shot.png")), 200) << name;
    }
}

TEST(Examples, SpritesGivesOnePictureForOneSeed) {
    const Scratch scratch;
    const auto picture = [&](const char* seed) {
        EXPECT_EQ(Process({program("sprites"), "--count", "300", "--spin", "--headless", "--frames", "5", "--seed",
                           seed, "--screenshot", scratch.path("shot.png")})
                      .wait(),
                  0);
        return contentsOf(scratch.path("shot.png"));
    };
    EXPECT_TRUE(picture("1") == picture("1"));
    EXPECT_FALSE(picture("1") == picture("2"));
}

TEST(Examples, HelpListsDisplaysFlagsAndTheGames) {
    Process game({program("sprites"), "--help"});
    EXPECT_EQ(game.wait(), 0);
    EXPECT_THAT(game.output(),
                testing::AllOf(HasSubstr("--renderer auto|gl|cpu"), HasSubstr("--count N"), HasSubstr("--spin")));
}

TEST(Examples, WithoutOpenGlAutoStillPlaysAndGlSaysWhyNot) {
    const Desktop desktop;
    const auto run = [](const char* renderer) {
        return std::vector<std::string>{"env",
                                        "SDL_OPENGL_LIBRARY=none.so",
                                        "SDL_VIDEO_EGL_DRIVER=none.so",
                                        program("hello"),
                                        "--frames",
                                        "3",
                                        "--renderer",
                                        renderer};
    };
    EXPECT_EQ(Process(run("auto")).wait(), 0);
    Process refused(run("gl"));
    EXPECT_EQ(refused.wait(), 1);
    EXPECT_THAT(refused.output(), HasSubstr("Try --renderer cpu"));
}

TEST(Examples, AnInterruptEndsTheGameCleanlyWithItsScreenshot) {
    const Desktop desktop;
    const Scratch scratch;
    Process game({program("hello"), "--renderer", "cpu", "--screenshot", scratch.path("shot.png")});
    ASSERT_TRUE(
        eventually([] { return Process({"xdotool", "search", "--onlyvisible", "--name", "Hello"}).wait() == 0; }));

    game.signal(SIGTERM);
    EXPECT_EQ(game.wait(), 0);
    EXPECT_GT(colorsIn(scratch.path("shot.png")), 200);
}

} // namespace
} // namespace limner
