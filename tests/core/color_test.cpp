#include "bitmap.hpp"
#include "support/common.hpp"

namespace limner {
namespace {

TEST(Color, ReadsEveryCssForm) {
    const std::vector<std::pair<const char*, Color>> cases{
        {"cyan", {0, 255, 255}},
        {"aliceblue", {240, 248, 255}},
        {"yellowgreen", {154, 205, 50}},
        {"  RebeccaPurple\n", {102, 51, 153}},
        {"transparent", {0, 0, 0, 0}},
        {"#444", {68, 68, 68}},
        {"#f008", {255, 0, 0, 136}},
        {"#1A1a2E", {26, 26, 46}},
        {"#11223344", {17, 34, 51, 68}},
        {"rgb(1,2,3)", {1, 2, 3}},
        {"rgba(0,0,0,0.6)", {0, 0, 0, 153}},
        {"RGBA( 10 , 20 , 30 , .5 )", {10, 20, 30, 128}},
        {"rgb(100% 0% 50% / 25%)", {255, 0, 128, 64}},
        {"rgb(300, -5, 1e2)", {255, 0, 100}},
        {"hsl(120, 100%, 25%)", {0, 128, 0}},
        {"hsl(-120deg 100% 50%)", {0, 0, 255}},
        {"hsla(0.5turn, 50%, 75%, 1)", {159, 223, 223}},
        {"hwb(60 20% 20%)", {204, 204, 51}},
        {"hwb(0 100% 100%)", {128, 128, 128}},
    };
    for (const auto& [css, color] : cases) EXPECT_EQ(Color::parse(css), color) << css;
}

TEST(Color, RejectsInvalidCss) {
    for (const char* css :
         {"", "#", "#12", "#12345", "#ggg", "#-1-1-1", "#123456789", "blu", "rgb(1,2)", "rgb(1,2,3", "rgb(1,2,3,4,5)",
          "rgb(a,b,c)", "rgb(nan,0,0)", "rgb(1px,2,3)", "lab(1 2 3)", ")", "hero.png"})
        EXPECT_FALSE(Color::parse(css)) << css;
}

TEST(Color, AnUnknownColourIsReportedOnceAndShowsAsMagenta) {
    const Reports reports;
    EXPECT_EQ(Color("blu"), Color("magenta"));
    EXPECT_EQ(Color("blu"), Color("magenta"));
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("unknown colour \"blu\"")));
}

TEST(Color, StaysInRangeWhateverTheNumbers) {
    EXPECT_EQ(Color(-1, 256, 7), Color(0, 255, 7));
    EXPECT_EQ(Color::white().withAlpha(notANumber).a, 0);
    EXPECT_EQ(Color::hsl(infinity, 2, -1), Color("black"));
}

TEST(Pixel, FadesEachChannelToTheNearestValue) {
    for (std::uint32_t value = 0; value < 256; ++value) {
        for (std::uint32_t level = 0; level < 256; ++level) {
            const std::uint32_t exact = (2 * value * level + 255) / 510;
            ASSERT_EQ(multiplyBytes(value, level), exact);
            ASSERT_EQ(faded(value * 0x01010101, level), exact * 0x01010101);
        }
    }
}

} // namespace
} // namespace limner
