// Feeds libFuzzer's inputs to the map reader, or with FUZZ_SHEET to the sheet reader, and then plays and draws what
// they accept. An input is a folder of files with a line of "----" between them. A path names the one that its last
// digit counts, from 0.

#include "formats.hpp"
#include "painter.hpp"
#include "strings.hpp"

#include <limner/report.hpp>
#include <limner/sprite.hpp>

#include <array>

namespace limner {
namespace {

struct PlainMedia final : Media {
    Bitmap loadImage(const std::string& /*path*/) override { return {48, 40}; }
    ShapedLine shape(std::string_view line, const Font& /*font*/) override {
        return {{}, static_cast<double>(line.size()), 1, 0};
    }
    GlyphPicture drawGlyph(GlyphId /*glyph*/, GlyphStyle /*style*/) override { return {}; }
};

std::string fileIn(std::string_view folder, const std::string& path) {
    constexpr std::string_view between = "\n----\n";
    const std::size_t digit = path.find_last_of("0123456789");
    for (int skip = digit == std::string::npos ? 9 : path[digit] - '0'; skip > 0; --skip) {
        if (folder.find(between) == std::string_view::npos) throw Error("there is no such file");
        folder.remove_prefix(folder.find(between) + between.size());
    }
    return std::string(folder.substr(0, folder.find(between)));
}

void play(World& world) {
    static PlainMedia media;
    const auto painter = std::make_unique<Painter>(media);
    Component& faller = world.spawn(10, 10, "red", 8, -20);
    faller.collide = Collide::Slide;
    faller.speedX = 3;
    faller.speedY = 25;
    for (int tick = 0; tick < 3; ++tick) world.step();
    world.rayCast({-50, -40}, {500, 400});
    painter->paint(world, {64, 64});
}

void tryInput(std::string_view folder) try {
    const Files files{[&](const std::string& path) { return fileIn(folder, path); },
                      [](const Image&) { return Point{48, 40}; }};
    World world({.width = 64, .height = 64});
    if (FUZZ_SHEET) {
        const SpriteSheet sheet = readSpriteSheet("0", files);
        for (const auto& [name, clip] : sheet.animations()) world.spawn<AnimatedSprite>(sheet).playAnimation(name);
        return play(world);
    }
    const TileMap map = readTileMap(world, MapPath(isLdtk("", folder) ? "0.ldtk#World" : "0"), files);
    play(world);
} catch (const Error& error) {
    report(error.what());
}

} // namespace
} // namespace limner

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

/// Nearly all of libFuzzer's own changes break the syntax. Half the time this swaps a number for an extreme one.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    constexpr std::array extremes{"0",          "-1",         "0.5",        "1e-300",      "255",
                                  "16384",      "65536",      "999999",     "-1000000",    "1048575",
                                  "4026531841", "4294967295", "9999999999", "-9999999999", "1e308"};
    limner::Random random(seed);
    std::string text(reinterpret_cast<const char*>(data), size);
    const std::size_t first = text.find_first_of("0123456789", random.bits() % (size + 1));
    if (first == std::string::npos || random.chance(0.5)) return LLVMFuzzerMutate(data, size, most);
    text.replace(first, text.find_first_not_of("0123456789.", first) - first,
                 extremes[random.bits() % extremes.size()]);
    return text.copy(reinterpret_cast<char*>(data), most);
}
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    limner::setReportHandler([](std::string_view) {});
    limner::tryInput({reinterpret_cast<const char*>(data), size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
