#include "files.hpp"
#include "support/pictures.hpp"
#include "support/process.hpp"

namespace limner {
namespace {

struct Files : testing::Test {
    /// Has ImageMagick write a 16x16 picture: red on the left, and on the right that colour.
    std::string make(const std::string& format, const std::string& name, const std::string& right,
                     std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {"convert", "-size", "8x16", "xc:red", "xc:" + right, "+append", "+repage"});
        options.push_back(format + scratch.path(name));
        EXPECT_EQ(Process(options).wait(), 0);
        return scratch.path(name);
    }

    Picture show(const std::string& path) {
        Component sprite(16, 16, Image(path));
        display.add(sprite);
        display.backgroundColor("white");
        display.next();
        return display.next();
    }

    Scratch scratch;
    Reports reports;
    Offscreen display;
};

TEST_F(Files, AGreyImageKeepsItsShadesAndItsTransparentShade) {
    const std::string path = make("PNG:", "grey.png", "none",
                                  {"-fill", "#808080", "-opaque", "red", "-depth", "8", "-define", "png:color-type=0"});
    ASSERT_THAT(contentsOf(path), HasSubstr("tRNS"));
    const Picture picture = show(path);
    EXPECT_EQ(picture.at(2, 2), Color("#808080"));
    EXPECT_EQ(picture.at(12, 2), Color("white"));
}

TEST_F(Files, PicturesLoadAsEditorsSaveThem) {
    for (const std::string& path :
         {make("PNG32:", "héro one.png", "none"), make("PNG8:", "palette.png", "none"),
          make("PNG64:", "deep.png", "none"), make("PNG32:", "laced.PNG", "none", {"-interlace", "PNG"}),
          make("", "a.gif", "none"), make("BMP3:", "a.bmp", "white"), make("PNG24:", "misnamed.jpg", "white"),
          make("", "a.jpg", "white", {"-quality", "100"}),
          make("", "a.webp", "none", {"-define", "webp:lossless=true"})}) {
        const Picture picture = show(path);
        EXPECT_THAT(picture.at(2, 8), IsNear("red")) << path;
        EXPECT_THAT(picture.at(13, 8), IsNear("white")) << path;
    }
    EXPECT_THAT(reports.all, ElementsAre());
}

TEST_F(Files, GreyWithAlphaIsPremultiplied) {
    const std::string path =
        make("", "grey.png", "rgba(0,0,0,0.5)", {"-colorspace", "Gray", "-define", "png:color-type=4"});
    EXPECT_THAT(show(path).at(13, 8), IsNear(Color(128, 128, 128)));
}

TEST_F(Files, ACmykJpegKeepsItsColours) {
    const Picture picture = show(make("", "print.jpg", "#004080", {"-colorspace", "CMYK", "-quality", "100"}));
    EXPECT_THAT(picture.at(2, 8), IsNear("red"));
    EXPECT_THAT(picture.at(13, 8), IsNear("#004080"));
}

TEST_F(Files, APhotographIsTurnedAsItsExifSays) {
    using namespace std::string_literals;
    // 16 by 8, with red in the top left quarter.
    const std::string plain = contentsOf(make(
        "", "plain.jpg", "white", {"-fill", "white", "-draw", "rectangle 0,4 15,15", "-crop", "16x8+0+0", "-strip"}));
    const auto redCorner = [&](const std::string& exif) {
        const std::string segment = "\xff\xe1\0"s + static_cast<char>(exif.size() + 8) + "Exif\0\0"s + exif;
        const Bitmap bitmap = readImage(scratch.write("photo.jpg", plain.substr(0, 2) + segment + plain.substr(2)));
        std::string found = bitmap.width > bitmap.height ? "wide" : "tall";
        for (const int y : {0, bitmap.height - 1})
            for (const int x : {0, bitmap.width - 1})
                if (colorWithBytes(bitmap.row(y)[x]).g < 128)
                    found += (y ? " bottom"s : " top"s) + (x ? " right" : " left");
        return found;
    };
    const auto bigEndian = [](char turn) {
        return "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + turn + "\0\0"s;
    };
    std::vector<std::string> corners;
    for (char turn = 1; turn <= 9; ++turn) corners.push_back(redCorner(bigEndian(turn)));
    EXPECT_THAT(corners,
                ElementsAre("wide top left", "wide top right", "wide bottom right", "wide bottom left", "tall top left",
                            "tall top right", "tall bottom right", "tall bottom left", "wide top left"));
    EXPECT_EQ(redCorner("II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0"s), "tall top right");
    for (std::size_t size = 0; size < 20; ++size) EXPECT_EQ(redCorner(bigEndian(6).substr(0, size)), "wide top left");
}

TEST_F(Files, ABackslashOrARealEscapeIsFoundAndANearMissIsNamed) {
    std::filesystem::create_directory(scratch.path("Art"));
    const std::string hero = make("", "Art/My Hero.png", "blue");
    for (const std::string& path : {scratch.path("Art\\My Hero.png"), scratch.write("a%20b.png", contentsOf(hero))})
        EXPECT_EQ(countOf(show(path), "blue"), 128) << path;
    for (const char* name : {"art/my hero.PNG", "Art/My%20Hero.png"}) {
        show(scratch.path(name));
        EXPECT_THAT(std::exchange(reports.all, {}), ElementsAre(HasSubstr("but there is \"" + hero + '"')));
    }
}

TEST_F(Files, AnIconThatFailsOrAnImpossibleWindowIsReported) {
    display.setIcon(Image("gone.png"));
    display.next();
    display.setWindowSize(0, 100);
    EXPECT_EQ(display.next().width, 100);
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("\"gone.png\" as an icon: there is no such file"),
                                         HasSubstr("setWindowSize() was given 0x100")));
}

TEST_F(Files, AMissingOrDamagedImageIsARedBoxAndOneReport) {
    const std::string whole = contentsOf(make("PNG32:", "whole.png", "blue", {"-strip"}));
    const std::vector<std::pair<std::string, std::string>> cases{
        {"gone.png", "there is no such file in"},
        {"", "there is no such file"},
        {scratch.path("."), "there is no such file"},
        {scratch.write("empty.png", ""), "it is damaged"},
        {scratch.write("page.png", "<html>404</html>"), "it is damaged"},
        {scratch.write("logo.svg", R"(<svg width="4" height="4"></svg>)"), "it is an SVG file"},
        {scratch.write("cut.png", whole.substr(0, whole.size() - 30)), "it is damaged"},
    };
    for (const auto& [path, cause] : cases) {
        reports.all.clear();
        EXPECT_EQ(countOf(show(path), "red"), 256) << path;
        EXPECT_THAT(reports.all, ElementsAre(testing::AllOf(HasSubstr(path + "\": "), HasSubstr(cause))));
    }
}

TEST_F(Files, AFileThatClaimsAVastSizeIsRefused) {
    std::string bmp = contentsOf(make("BMP3:", "a.bmp", "blue"));
    bmp.replace(18, 8, std::string("\x20\x4e\0\0\x20\x4e\0\0", 8)); // 20000 by 20000
    EXPECT_EQ(countOf(show(scratch.write("vast.bmp", bmp)), "red"), 256);
    writePng(Bitmap(16385, 1), scratch.path("long.png"));
    show(scratch.path("long.png"));
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("limit of 8192x8192"), HasSubstr("its size is 16385x1")));
}

TEST_F(Files, AScreenshotHoldsTheFrame) {
    display.next([&] { display.canvas.fillRect(1, 2, 3, 4, "#123456"); });
    ASSERT_TRUE(display.screenshot(scratch.path("shot.png")));
    const Bitmap saved = readImage(scratch.path("shot.png"));
    EXPECT_EQ(saved.bounds(), (PixelRect{0, 0, 100, 100}));
    EXPECT_EQ(saved.row(2)[1], premultiplied("#123456"));
    EXPECT_EQ(saved.row(1)[1], premultiplied("black"));
}

TEST_F(Files, AScreenshotThatCannotBeWrittenSaysWhy) {
    EXPECT_FALSE(display.screenshot(scratch.path("no/folder.png")));
    EXPECT_FALSE(display.screenshot("/dev/full"));
    EXPECT_THAT(reports.all, ElementsAre(HasSubstr("folder.png\": No such file"), HasSubstr("No space left")));
}

} // namespace
} // namespace limner
