#include "support/pictures.hpp"
#include "text_layout.hpp"
#include "world_state.hpp"

namespace limner {
namespace {

struct RichText : testing::Test {
    RichText() { display.add(label); }

    /// The label's lines, with a space wherever there is a gap between two runs.
    std::vector<std::string> lines() const {
        TextLayout layout;
        layout.layOut(*display.internals().media, label.text, label);
        std::vector<std::string> all;
        const TextRun* last = nullptr;
        for (const TextRun& run : layout.runs()) {
            if (!last || last->lineStart.y != run.lineStart.y)
                all.emplace_back();
            else if (run.x > last->x + last->width + 1)
                all.back() += ' ';
            all.back() += run.text;
            last = &run;
        }
        return all;
    }
    std::vector<std::string> wrapped(const std::string& text, double columns) {
        label.text = text;
        label.wrapWidth = columns * display.measureText("0", {.font = label.font}).width;
        return lines();
    }
    Picture pictureOf(const std::string& text) {
        label.text = text;
        return display.next();
    }
    int characters() const { return measureText(display.internals().media, label.text, label).characters; }

    static PixelRect boxOf(Picture picture, Color color) {
        for (Color& pixel : picture.pixels) pixel = pixel == color ? Color::white() : Color();
        return inked(picture);
    }

    Reports reports;
    Offscreen display{Renderer::Cpu, {.width = 300, .height = 200}};
    Tctxt label{"", {.font = "30px DejaVu Sans Mono", .color = "white", .x = 20, .y = 20}};
};

TEST_F(RichText, WrapsAtSpacesAndHyphensAndLetsSpacesHang) {
    EXPECT_THAT(wrapped("one two three", 7), ElementsAre("one two", "three"));
    EXPECT_THAT(wrapped("a well-made    door\r\nand 1234", 8), ElementsAre("a well-", "made", "door", "and 1234"));
    EXPECT_THAT(wrapped("ab 10\u00a0kg", 6), ElementsAre("ab", "10\u00a0kg"));
    EXPECT_THAT(wrapped("a\u2028b", 20), ElementsAre("a", "b"));
    EXPECT_THAT(wrapped("my dun\u00adgeon", 8), ElementsAre("my dun\u00ad-", "geon"));
}

TEST_F(RichText, AnOverlongWordBreaksBetweenWholeCharacters) {
    EXPECT_THAT(wrapped("a bcdefgh i", 3), ElementsAre("a", "bcd", "efg", "h i"));
    EXPECT_THAT(wrapped("e\u0301o\u0302👨\u200d👩\u200d👧", 0.1),
                ElementsAre("e\u0301", "o\u0302", "👨\u200d👩\u200d👧"));
}

TEST_F(RichText, WrappedTextLooksAndMeasuresLikeTheSameLinesBrokenByHand) {
    label.x = 150;
    for (const Align align : {Align::Left, Align::Center, Align::Right}) {
        label.align = align;
        label.wrapWidth = 0;
        const Picture byHand = pictureOf("one two\nthree");
        const Rect box = label.box();
        label.wrapWidth = 130;
        EXPECT_EQ(worstDistance(pictureOf("one two three"), byHand), 0);
        EXPECT_NEAR(label.box().width, box.width, 1e-6);
        EXPECT_EQ(display.measureText(label.text, label).height, box.height);
    }
}

TEST_F(RichText, LineHeightIsInEms) {
    const double one = display.measureText("a", label).height;
    label.lineHeight = 2;
    EXPECT_DOUBLE_EQ(display.measureText("a\nb\nc", label).height, one + 120);
}

TEST_F(RichText, AnOutlineSurroundsTheLettersAndAShadowLiesBeneathBoth) {
    const Picture plain = pictureOf("HE");
    const PixelRect letters = inked(plain);
    label.outline = "red";
    label.outlineWidth = 3;
    const Picture outlined = display.next();
    EXPECT_EQ(inked(outlined), (PixelRect{letters.x - 3, letters.y - 3, letters.width + 6, letters.height + 6}));
    EXPECT_EQ(countOf(outlined, "white"), countOf(plain, "white"));

    label.shadow = "blue";
    label.shadowOffset = {0, 40};
    const PixelRect outline = boxOf(outlined, "red");
    EXPECT_EQ(boxOf(display.next(), "blue"), (PixelRect{outline.x, outline.y + 40, outline.width, outline.height}));
}

TEST_F(RichText, MarkupColoursNestAndTakeNoRoom) {
    label.markup = true;
    const Picture picture = pictureOf("H[color=red]H[color=#00f]H[/color]H[/color]H");
    EXPECT_NEAR(label.textWidth(), display.measureText("HHHHH", {.font = label.font}).width, 1e-6);
    EXPECT_NEAR(boxOf(picture, "white").width, 4 * 18 + 14, 2);
    EXPECT_NEAR(boxOf(picture, "red").width, 2 * 18 + 14, 2);
    EXPECT_NEAR(boxOf(picture, "blue").width, 14, 2);
    EXPECT_EQ(characters(), 5);
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(RichText, BoldAndItalicTagsChooseThoseFonts) {
    label.markup = true;
    const Picture tagged = pictureOf("[b][i]Hi[/i][/b]");
    label.font.bold = label.font.italic = true;
    EXPECT_EQ(worstDistance(pictureOf("Hi"), tagged), 0);
}

TEST_F(RichText, AnIconIsOneCharacterAnEmWideInItsOwnColours) {
    display.addIcon("coin", plainImage(20, 10, "gold"));
    label.markup = true;
    label.color = "red";
    const PixelRect icon = inked(pictureOf("[icon=coin]"));
    EXPECT_EQ(icon.width, 30);
    EXPECT_NEAR(icon.height, 15, 1);
    EXPECT_EQ(display.picture().at(icon.x + 5, icon.y + 5), Color("gold"));
    EXPECT_EQ(label.textWidth(), 30);
    EXPECT_EQ(characters(), 1);
}

TEST_F(RichText, PlayersTextIsNeverMarkup) {
    const std::string name = "[b]x[[/color][";
    label.text = name;
    EXPECT_THAT(lines(), ElementsAre(name));
    label.markup = true;
    label.text = "[i]" + escapeMarkup(name) + "[/i]";
    EXPECT_THAT(lines(), ElementsAre(name));
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(RichText, BadMarkupShowsAsTextAndIsReported) {
    label.markup = true;
    for (const char* bad : {"[wave]a", "a[/b]", "[color=blurple]", "[icon=none]", "a[b"}) {
        label.text = bad;
        EXPECT_THAT(lines(), ElementsAre(bad));
    }
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("\"[wave]\" is shown as text: expected"), HasSubstr("is open"),
                                         HasSubstr("no such colour"), HasSubstr("addIcon()"), HasSubstr("no \"]\"")));
}

TEST_F(RichText, NothingMovesAsMoreIsRevealed) {
    label.x = 150;
    label.align = Align::Center;
    label.markup = true;
    label.wrapWidth = 150;
    const Picture whole = pictureOf("HI [color=red]THE[/color]RE NOW");
    const Rect box = label.box();
    double before = -1;
    for (int count = 0; count <= characters(); ++count) {
        label.reveal = count + 0.5;
        const Picture part = display.next();
        for (std::size_t i = 0; i < part.pixels.size(); ++i) ASSERT_LE(part.pixels[i].r, whole.pixels[i].r) << count;
        const bool isSpace = count == 3 || count == 9;
        EXPECT_EQ(area(part) > before, !isSpace) << count;
        before = area(part);
        EXPECT_EQ(label.box(), box);
    }
    EXPECT_EQ(before, area(whole));
}

TEST_F(RichText, RightToLeftTextKeepsItsOrderWhenWrappedStyledOrRevealed) {
    label.font = "30px DejaVu Sans";
    label.x = 280;
    label.align = Align::Right;
    const Picture plain = pictureOf("אב 12 גד!");
    label.wrapWidth = 250;
    EXPECT_EQ(worstDistance(display.next(), plain), 0);

    // The second line starts with a Latin letter, and still runs its paragraph's way.
    label.wrapWidth = 130;
    label.markup = true;
    const Picture styled = pictureOf("אבגדהוזח [color=red]H[/color] [color=blue]ם[/color]");
    EXPECT_GT(boxOf(styled, "red").y, 50);
    EXPECT_GT(boxOf(styled, "red").x, boxOf(styled, "blue").x);

    label.markup = false;
    label.wrapWidth = 0;
    label.reveal = 1;
    const PixelRect first = inked(pictureOf("אב 12 גד!"));
    EXPECT_EQ(first.x + first.width, inked(plain).x + inked(plain).width);
}

TEST_F(RichText, ATypewriterRevealsAtItsRateAndCallsItsHandlerOnce) {
    int done = 0;
    label.text = "e\u0301abc";
    label.typewrite(30, [&] { ++done; });
    EXPECT_EQ(label.reveal, 0);
    steps(display, 7);
    EXPECT_EQ(std::floor(label.reveal), 3);
    EXPECT_EQ(done, 0);
    steps(display, 1);
    EXPECT_EQ(done, 1);
    EXPECT_EQ(label.reveal, infinity);
    steps(display, 20);
    EXPECT_EQ(done, 1);
}

TEST_F(RichText, ATypewriterCanBeSkippedReplacedOrDestroyed) {
    std::string calls;
    label.text = "a long line";
    label.typewrite(1, [&] { calls += "replaced "; });
    label.typewrite(1, [&] {
        calls += "skipped ";
        label.typewrite(notANumber, [&] { calls += "at once"; });
    });
    steps(display, 60);
    EXPECT_EQ(std::floor(label.reveal), 1);
    label.reveal = infinity;
    steps(display, 2);
    label.typewrite(1000, [&] { calls += " destroyed"; });
    label.destroy();
    steps(display, 5);
    EXPECT_EQ(calls, "skipped at once");
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("expected more than 0")));
}

TEST_F(RichText, AnyValueOfAnyFieldLeavesTheGameGoing) {
    display.addIcon("empty", {});
    label.markup = true;
    label.shadow = "red";
    const Picture sound = pictureOf("a[b]b [icon=empty]\xff אב\n\r");
    for (const double value : {notANumber, infinity, -infinity, -1.0, 1e-300, 1e300}) {
        for (double* field : {&label.wrapWidth, &label.lineHeight, &label.outlineWidth, &label.shadowOffset.x,
                              &label.reveal, &label.font.size}) {
            const double before = std::exchange(*field, value);
            display.next();
            *field = before;
        }
    }
    EXPECT_EQ(worstDistance(display.next(), sound), 0);
}

TEST_F(RichText, LongTextsOfAnyShapeAreLaidOut) {
    label.markup = true;
    label.wrapWidth = 100;
    for (const std::string part : {"a", " ", "[", "[b]a", "1", "\u0301", "א "}) {
        label.text.clear();
        for (int i = 0; i < 20'000; ++i) label.text += part;
        EXPECT_LE(label.textWidth(), 100) << part;
    }
}

ON_EACH_RENDERER(RichTextOn);

TEST_P(RichTextOn, TheCanvasDrawsSpansIconsOutlinesAndShadows) {
    Offscreen display(GetParam(), {.width = 200, .height = 120});
    display.addIcon("coin", plainImage(8, 8, "gold"));
    const TextStyle style{.font = "bold 36px DejaVu Sans",
                          .wrapWidth = 120,
                          .outline = "red",
                          .outlineWidth = 2,
                          .shadow = "blue",
                          .shadowOffset = {5, 5},
                          .markup = true};
    const Picture picture =
        display.next([&] { display.canvas.drawText("HI [color=lime]HO[/color] [icon=coin]", 10, 10, "white", style); });
    for (const char* color : {"white", "lime", "gold", "red", "blue"}) EXPECT_GT(countOf(picture, color), 100) << color;
    EXPECT_LT(inked(picture).width, 130);
}

} // namespace
} // namespace limner
