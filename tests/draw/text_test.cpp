#include "files.hpp"
#include "support/pictures.hpp"
#include "support/process.hpp"

namespace limner {
namespace {

// The tests name fonts that scripts/setup installs.
constexpr const char* sans = "20px DejaVu Sans";

struct Text : testing::Test {
    Text() { display.add(label); }

    std::vector<ShapedLine::Glyph> glyphs(std::string_view words) const {
        const ShapedLine line = media->shape(words, sans);
        return {line.glyphs.begin(), line.glyphs.end()};
    }

    std::unique_ptr<Media> media = openMedia();
    Offscreen display{Renderer::Cpu, {.width = 300, .height = 200}};
    Tctxt label{"HIH", {.font = sans, .color = "white", .x = 150, .y = 100}};
};

TEST_F(Text, HasLimnsDefaults) {
    const Tctxt plain;
    EXPECT_EQ(plain.font.size, 16);
    EXPECT_EQ(plain.font.families(), "Arial");
    EXPECT_EQ(plain.color, Color("black"));
    EXPECT_EQ(plain.baseline, Baseline::Hanging);
    EXPECT_EQ(plain.background.a, 0);
}

TEST_F(Text, IsAsWideAsTheFontSays) {
    EXPECT_NEAR(label.textWidth(), (1540 + 604 + 1540) * 20 / 2048.0, 0.01);
}

TEST_F(Text, AlignsToItsAnchor) {
    label.baseline = Baseline::Alphabetic;
    const PixelRect left = inked(display.next());
    EXPECT_NEAR(left.x, 152, 1);
    EXPECT_EQ(left.y + left.height, 100);
    label.align = Align::Right;
    label.baseline = Baseline::Hanging;
    const PixelRect right = inked(display.next());
    EXPECT_NEAR(right.x + right.width, 148, 1);
    EXPECT_NEAR(right.y, 100, 1);
    label.align = Align::Center;
    label.baseline = Baseline::Middle;
    const PixelRect middle = inked(display.next());
    EXPECT_NEAR(middle.x + middle.width / 2.0, 150, 1);
    EXPECT_NEAR(middle.y + middle.height / 2.0, 100, 2);
}

TEST_F(Text, ItsBoxFitsItAtEveryBaselineWithThePaddingShared) {
    label.text = "Égjy\nsecond";
    label.paddingX = 14;
    label.paddingY = 6;
    for (const Baseline baseline :
         {Baseline::Top, Baseline::Hanging, Baseline::Middle, Baseline::Alphabetic, Baseline::Bottom}) {
        label.baseline = baseline;
        label.background = Color::transparent();
        const PixelRect letters = inked(display.next());
        label.background = "blue";
        const PixelRect box = inked(display.next());
        EXPECT_EQ(box.x, 143);
        EXPECT_NEAR(box.width, label.textWidth() + 14, 1);
        EXPECT_NEAR(box.y, label.box().y, 0.5);
        EXPECT_NEAR(letters.y - box.y, 3, 1.5);
        EXPECT_NEAR(box.y + box.height - (letters.y + letters.height), 8, 1.5);
    }
}

TEST_F(Text, IsClickedByItsBox) {
    label.align = Align::Right;
    display.post(event::TouchChange{0, {130, 108}, true});
    display.next();
    EXPECT_TRUE(label.clicked());
    label.align = Align::Left;
    EXPECT_FALSE(label.clicked());
}

TEST_F(Text, TurnsAboutItsCentre) {
    label.text = "HHHHHH";
    const PixelRect level = inked(display.next());
    label.angle = trig::pi / 2;
    const PixelRect turned = inked(display.next());
    EXPECT_NEAR(turned.height, level.width, 2);
    EXPECT_NEAR(turned.x + turned.width / 2.0, label.box().center().x, 2);
}

TEST_F(Text, IsRasterisedAtItsSizeOnScreen) {
    label.x = label.y = 10;
    label.font.size = 60;
    const Picture large = display.next();
    label.x = label.y = 10 / 3.0;
    label.font.size = 20;
    display.camera.setZoom(3);
    EXPECT_TRUE(display.next().pixels == large.pixels);
}

TEST_F(Text, StrokeLeavesTheLettersHollowAndBoldFillsThemOut) {
    label.font.size = 70;
    const double filled = area(display.next());
    label.stroke = true;
    EXPECT_THAT(area(display.next()), testing::AllOf(testing::Gt(filled / 8), testing::Lt(filled / 2)));
    label.stroke = false;
    label.font.bold = true;
    EXPECT_GT(area(display.next()), filled * 1.3);
}

TEST_F(Text, WindowsLineEndsAndAByteOrderMarkChangeNothing) {
    label.text = "one\ntwo";
    const Picture clean = display.next();
    label.text = "\xef\xbb\xbfone\r\ntwo";
    EXPECT_TRUE(display.next().pixels == clean.pixels);
}

TEST_F(Text, IsKernedAndUsesLigatures) {
    EXPECT_LT(media->shape("AV", sans).width, media->shape("A", sans).width + media->shape("V", sans).width - 0.03);
    EXPECT_EQ(glyphs("fi").size(), 1);
    EXPECT_EQ(glyphs("e\u0301")[0].id.index, glyphs("é")[0].id.index);
}

TEST_F(Text, RightToLeftWordsRunBackwardsAndArabicJoins) {
    const auto mixed = glyphs("aאב1");
    ASSERT_EQ(mixed.size(), 4);
    EXPECT_EQ(mixed[1].id.index, glyphs("1")[0].id.index);
    EXPECT_EQ(mixed[2].id.index, glyphs("ב")[0].id.index);
    EXPECT_EQ(mixed[3].id.index, glyphs("א")[0].id.index);
    for (const auto& glyph : glyphs("ببب")) EXPECT_NE(glyph.id.index, glyphs("ب")[0].id.index);
}

TEST_F(Text, FallsBackToAFontThatHasTheCharacter) {
    const auto mixed = glyphs("a你");
    ASSERT_EQ(mixed.size(), 2);
    EXPECT_NE(mixed[1].id.face, mixed[0].id.face);
    EXPECT_NE(mixed[1].id.index, 0);
}

TEST_F(Text, EmojiKeepTheirOwnColours) {
    EXPECT_EQ(glyphs("👨\u200d👩\u200d👧").size(), 1);
    label.text = "😀";
    label.color = "blue";
    const Picture picture = display.next();
    EXPECT_GT(
        std::count_if(picture.pixels.begin(), picture.pixels.end(), [](Color c) { return c.r > 200 && c.b < 120; }),
        100);
    EXPECT_NEAR(inked(picture).height, 22, 3);
}

TEST_F(Text, BytesThatAreNotUtf8ShowAsReplacementMarks) {
    EXPECT_EQ(glyphs("\xff")[0].id.index, glyphs("\ufffd")[0].id.index);
}

TEST_F(Text, ManyDifferentLinesStayRightWhenTheCacheFills) {
    const double digit = media->shape("0", sans).width;
    for (int i = 0; i < 3000; ++i)
        ASSERT_NEAR(media->shape(std::string(196, '0') + std::to_string(1000 + i), sans).width, 200 * digit, 1e-6);
}

TEST_F(Text, AFontFileWorksLikeAnInstalledFont) {
    Process finder({"fc-match", "--format=%{file}", "DejaVu Serif"});
    ASSERT_EQ(finder.wait(), 0);
    const Scratch scratch;
    const Reports reports;
    label.font = "20px DejaVu Serif";
    const Picture installed = display.next();
    label.font = {20, scratch.write("Ma Pölice.TTF", contentsOf(finder.output()))};
    EXPECT_TRUE(display.next().pixels == installed.pixels);
    label.font = "20px 'No Such Face', \"DejaVu Serif\", monospace";
    EXPECT_TRUE(display.next().pixels == installed.pixels);
    EXPECT_THAT(reports.all, ElementsAre());

    // Whatever is left of a font that was cut short, the text is drawn in some face or not at all.
    const std::string whole = contentsOf(finder.output());
    for (const std::size_t size : {12, 400, 20000, 150000, 300000}) {
        label.font = {20, scratch.write(std::to_string(size) + ".ttf", whole.substr(0, size))};
        EXPECT_EQ(display.next().width, 300);
    }
    EXPECT_THAT(reports.all.at(0), HasSubstr("12.ttf\": it is damaged"));
}

TEST_F(Text, AMissingOrCorruptFontIsReportedOnceAndAnotherIsUsed) {
    const Scratch scratch;
    const Reports reports;
    for (const std::string& family :
         {std::string("gone.ttf"), scratch.write("bad.otf", "no font"), std::string("Blorp")}) {
        label.font = {20, family};
        display.next();
        EXPECT_GT(area(display.next()), 50);
    }
    EXPECT_THAT(reports.all,
                ElementsAre(HasSubstr("\"gone.ttf\": there is no such file"), HasSubstr("bad.otf\": it is damaged"),
                            HasSubstr("\"Blorp\" is not installed")));
}

TEST_F(Text, PassesOverASystemFontThatItCannotUseAndSaysIfThereIsNone) {
    Process finder({"fc-match", "--format=%{file}", "DejaVu Serif"});
    ASSERT_EQ(finder.wait(), 0);
    const Scratch scratch;
    const Reports reports;
    scratch.write("old.bdf",
                  "STARTFONT 2.1\nFONT old\nSIZE 8 72 72\nFONTBOUNDINGBOX 8 1 0 0\nSTARTPROPERTIES 4\n"
                  "FAMILY_NAME \"Arial\"\nPIXEL_SIZE 8\nCHARSET_REGISTRY \"ISO10646\"\nCHARSET_ENCODING \"1\"\n"
                  "ENDPROPERTIES\nCHARS 1\nSTARTCHAR H\nENCODING 72\nSWIDTH 1000 0\nDWIDTH 8 0\nBBX 8 1 0 0\n"
                  "BITMAP\nFF\nENDCHAR\nENDFONT\n");
    const auto widthWithOnlyTheseFonts = [&](const std::string& cache) {
        const std::string config = "<fontconfig><dir>" + scratch.path(".") + "</dir><cachedir>" + scratch.path(cache) +
                                   "</cachedir></fontconfig>";
        setenv("FONTCONFIG_FILE", scratch.write("fonts.conf", config).c_str(), 1);
        const double width = openMedia()->shape("H", "20px Arial").width;
        unsetenv("FONTCONFIG_FILE");
        return width;
    };
    EXPECT_EQ(widthWithOnlyTheseFonts("first"), 0);
    scratch.write("new.ttf", contentsOf(finder.output()));
    EXPECT_GT(widthWithOnlyTheseFonts("second"), 0.5);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("no font is installed")));
}

TEST_F(Text, AComponentBecomesWhiteTextOnItsBaseline) {
    label.hide();
    Component c(5, 5, "red", 20, 50);
    c.setText("H");
    display.add(c);
    const Picture picture = display.next();
    EXPECT_EQ(inked(picture).y + inked(picture).height, 50);
    EXPECT_GT(countOf(picture, "white"), 10);
}

TEST_F(Text, ThatWasSlicedAwayIsReported) {
    const Reports reports;
    const Component sliced = std::move(label);
    display.next();
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("keep a Tctxt as a Tctxt")));
}

} // namespace
} // namespace limner
