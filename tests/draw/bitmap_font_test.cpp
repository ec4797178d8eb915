#include "files.hpp"
#include "support/pictures.hpp"
#include "support/process.hpp"

namespace limner {
namespace {

/// "A" is a white block of 4x6 on one page, and "B" a lime one on another. They are kerned by -1.
struct BitmapFonts : testing::Test {
    BitmapFonts() {
        for (const auto& [name, color] : {std::pair("page one.png", "white"), std::pair("two.png", "lime")}) {
            Bitmap page(8, 8);
            for (int y = 1; y < 7; ++y) std::fill_n(page.row(y) + 2, 4, premultiplied(color));
            writePng(std::move(page), scratch.path(name));
        }
        display.add(label);
    }

    Picture pictureWith(const std::string& name, const std::string& file) {
        label.font = display.loadFont(scratch.write(name, file));
        return display.next();
    }

    const std::string text = "\xef\xbb\xbfinfo face=\"Two Blocks\" size=-8 padding=0,0,0,0\r\n"
                             "common lineHeight=10 base=7 pages=2\r\n"
                             "page id=0 file=\"page one.png\"\r\npage id=1 file=\"two.png\"\r\nchars count=2\r\n"
                             "char id=65   x=2 y=1 width=4 height=6 xoffset=1 yoffset=1 xadvance=6 page=0\r\n"
                             "char id=66   x=2 y=1 width=4 height=6 xoffset=1 yoffset=1 xadvance=6 page=1\r\n"
                             "kerning first=65 second=66 amount=-1\r\n";
    Scratch scratch;
    Reports reports;
    Offscreen display{Renderer::Cpu, {.width = 100, .height = 100, .pixelArt = true}};
    Tctxt label{"AB", {.color = "white", .x = 10, .y = 20, .baseline = Baseline::Alphabetic}};
};

TEST_F(BitmapFonts, DrawFromEachPageWithKerningAtTheirOwnSize) {
    const Picture picture = pictureWith("a.fnt", text);
    EXPECT_EQ(label.font.size, 8);
    EXPECT_EQ(label.textWidth(), 11);
    EXPECT_EQ(inked(picture), (PixelRect{11, 14, 9, 6}));
    EXPECT_EQ(countOf(picture, "white"), 24);
    EXPECT_EQ(countOf(picture, "lime"), 24);
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(BitmapFonts, AreFoundInAListOfFamiliesAndMayHaveFractionalLengths) {
    std::string fractional = text;
    fractional.replace(fractional.find("base=7"), 6, "base=7.0625");
    pictureWith("a.fnt", fractional);
    label.font = Font(8, '"' + scratch.path("a.fnt") + "\", serif");
    label.text = "A\u00adB\u00a0A"; // a soft hyphen takes no room, and a no-break space is a space
    EXPECT_EQ(label.textWidth(), 19);
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(BitmapFonts, TheXmlFormIsTheSame) {
    const Picture xml = pictureWith("b.xml", R"(<?xml version="1.0"?>
        <font><info size="8"/><common lineHeight="10" base="7"/>
        <pages><page id="0" file="page one.png"/><page id="1" file="two.png"/></pages>
        <chars><char id="65" x="2" y="1" width="4" height="6" xoffset="1" yoffset="1" xadvance="6" page="0"/>
        <char id="66" x="2" y="1" width="4" height="6" xoffset="1" yoffset="1" xadvance="6" page="1"/></chars>
        <kernings><kerning first="65" second="66" amount="-1"/></kernings></font>)");
    EXPECT_EQ(worstDistance(xml, pictureWith("a.fnt", text)), 0);
}

TEST_F(BitmapFonts, ScaleWrapAndTakeColoursOutlinesAndShadows) {
    pictureWith("a.fnt", text);
    label.font.size = 16;
    label.text = "A [color=red]A[/color]";
    label.markup = true;
    label.wrapWidth = 20;
    EXPECT_EQ(inked(display.next()), (PixelRect{12, 8, 8, 32}));
    EXPECT_EQ(countOf(display.picture(), "red"), 96);

    label.text = "B";
    label.shadow = "blue";
    label.shadowOffset = {30, 0};
    EXPECT_EQ(countOf(display.next(), "blue"), 96);
    label.outline = "red";
    label.outlineWidth = 2;
    EXPECT_GE(countOf(display.next(), "red"), 2 * 2 * (8 + 12));
    EXPECT_EQ(countOf(display.picture(), "lime"), 96);
}

TEST_F(BitmapFonts, ReportAMissingCharacterAndRightToLeftText) {
    label.text = "Aא";
    EXPECT_EQ(countOf(pictureWith("a.fnt", text), "white"), 24);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("right-to-left"), HasSubstr("a.fnt\" lacks the character U+05D0")));
}

TEST_F(BitmapFonts, ABrokenOneIsReportedWithItsCauseAndAnotherIsUsed) {
    const auto with = [&](const std::string& from, const std::string& to) {
        return std::string(text).replace(text.find(from), from.size(), to);
    };
    const std::vector<std::pair<std::string, std::string>> faults{
        {"", "it is not a BMFont file"},
        {"BMF\x03", "binary form"},
        {"<font><info", "cut short"},
        {"info size=8", R"(lacks the "info" or the "common")"},
        {text.substr(0, text.find("chars")), "it has no characters"},
        {with("two.png", "gone.png"), R"(line 4: the page with the id "1" names the image "gone.png")"},
        {with("width=4", "width=40"), "line 6: the char with the id \"65\" lies outside"},
        {with("page=1", "page=7"), "expected the id of one of the font's pages"},
        {with("xadvance=6", "xadvance=wide"), "has xadvance \"wide\"; expected a number"},
        {with("pages=2", "packed=1"), "colour channels"}};
    int count = 0;
    for (const auto& [file, cause] : faults) {
        const std::string name = std::to_string(++count) + ".fnt";
        const Reports own;
        EXPECT_GT(area(pictureWith(name, file)), 20);
        EXPECT_THAT(own.all, testing::Contains(testing::AllOf(HasSubstr(name), HasSubstr(cause))));
    }
}

TEST_F(BitmapFonts, AreKnownByTheirPathsUntilUnloaded) {
    const Picture loaded = pictureWith("a.fnt", text);
    label.font = "8px " + scratch.path("a.fnt");
    EXPECT_EQ(worstDistance(display.next(), loaded), 0);
    display.unload(scratch.path("a.fnt"));
    EXPECT_EQ(countOf(display.next(), "lime"), 0);
    EXPECT_THAT(reports.all, testing::Contains(HasSubstr("is not loaded: call loadFont()")));
}

} // namespace
} // namespace limner
