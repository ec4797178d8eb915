#include "report_limiter.hpp"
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

TEST(Font, AFontWithNoSizeIsReportedAndBecomesTheDefault) {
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

TEST(Image, ImagesOfTheSamePathAreEqual) {
    EXPECT_EQ(Image("a.png"), Image(std::string("a.png")));
    EXPECT_NE(Image("a.png"), Image("b.png"));
}

TEST(Report, KeepsAUsersTextOnOneHarmlessLine) {
    const Reports reports;
    report("a\nlimner: b\x1b[2J %s é");
    EXPECT_THAT(reports.all, ElementsAre("a\\x0alimner: b\\x1b[2J %s é"));
}

TEST(Report, AFloodIsRateLimitedAndCountedAndHidesNoOtherFault) {
    std::vector<std::string> lines;
    setReportHandler([&](std::string_view line) { lines.emplace_back(line); });
    for (int i = 0; i < 1000; ++i) report("bad size " + std::to_string(i));
    report("bad font");
    setReportHandler({});
    ASSERT_EQ(lines.size(), 52);
    EXPECT_EQ(lines[50], "bad font");
    EXPECT_EQ(lines[51], "skipped 950 more reports, which came too fast. The last was: bad size 999");
}

TEST(ReportLimiter, AFloodOfMoreNamesThanItRemembersHidesNoOtherFault) {
    ReportLimiter limiter;
    int admitted = 0;
    for (int i = 0; i < 30'000; ++i) {
        std::string name = std::to_string(i);
        for (char& digit : name) digit = static_cast<char>(digit - '0' + 'a');
        admitted += limiter.admit("room " + name + " is full", 1) ? 1 : 0;
    }
    EXPECT_EQ(admitted, 80);
    EXPECT_TRUE(limiter.admit("cannot load: no such file", 1));
}

TEST(ReportLimiter, ThroughAnHourOfNoiseEachNewFaultIsAdmittedAndEachSkipIsCounted) {
    ReportLimiter limiter;
    Random random(1);
    constexpr int ticks = 36'000;
    int admitted = 0;
    int counted = 0;
    const auto countSkipped = [&](double now) {
        if (const std::string summary = limiter.takeSummary(now); !summary.empty())
            counted += std::stoi(summary.substr(summary.find(' ')));
    };
    for (int tick = 0; tick < ticks; ++tick) {
        const double now = tick / 10.0;
        std::string name(12, ' ');
        for (char& letter : name) letter = static_cast<char>(random.integer('a', 'z'));
        admitted += limiter.admit("room " + name + " is full", now) ? 1 : 0;
        admitted += limiter.admit("unknown colour \"rgb(" + std::to_string(tick) + ")\"", now) ? 1 : 0;
        countSkipped(now);
        if (tick % 100 != 0) continue;
        ASSERT_TRUE(limiter.admit("unknown colour \"" + name + "\"", now));
        ASSERT_TRUE(limiter.admit("cannot load " + name + ": no such file", now));
    }
    countSkipped(infinity);
    EXPECT_THAT(admitted, testing::AllOf(testing::Gt(3600), testing::Lt(5000)));
    EXPECT_EQ(admitted + counted, 2 * ticks);
}

} // namespace
} // namespace limner
