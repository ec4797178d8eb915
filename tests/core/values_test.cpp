#include "support/common.hpp"

namespace limner {
namespace {

TEST(Font, ReadsCss) {
    const Font font("italic 700 15pt/2 'Some Face', serif");
    EXPECT_EQ(font.size, 20);
    EXPECT_TRUE(font.bold && font.italic);
    EXPECT_EQ(font.families(), "'Some Face', serif");
    EXPECT_EQ(Font("30px").families(), "Arial");
    EXPECT_EQ(Font("12px my fonts/a.ttf").families(), "my fonts/a.ttf");
}

TEST(Font, OneWithNoSizeIsReportedAndIsTheDefault) {
    const Reports reports;
    const Font font("bold Arial");
    EXPECT_EQ(font.size, 16);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("\"bold Arial\"; expected a size")));
}

TEST(Image, WrongSizesAreReportedAndGiveNoImage) {
    const Reports reports;
    const std::vector<Color> pixels(5);
    EXPECT_FALSE(Image(2, 2, pixels));
    EXPECT_FALSE(Image(-1, -5, pixels));
    EXPECT_FALSE(Image(1 << 30, 1 << 30, pixels));
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("5 pixels; expected 4"), HasSubstr("-1x-5"), HasSubstr("16384")));
}

TEST(Image, OneNameIsOneImage) {
    EXPECT_EQ(Image("a.png"), Image(std::string("a.png")));
    EXPECT_NE(Image("a.png"), Image("b.png"));
}

TEST(Report, KeepsAUsersTextOnOneHarmlessLine) {
    const Reports reports;
    report("a\nlimner: b\x1b[2J %s é");
    EXPECT_THAT(reports.all, ElementsAre("a\\x0alimner: b\\x1b[2J %s é"));
}

TEST(Report, StopsAFloodOfDifferentMessages) {
    const Reports reports;
    for (int i = 0; i < 5000; ++i) report(std::to_string(i));
    EXPECT_EQ(reports.all.size(), 201);
    EXPECT_THAT(reports.all.back(), HasSubstr("no more"));
}

} // namespace
} // namespace limner
