#include "audio/listening.hpp"
#include "support/allocations.hpp"

#include <complex>
#include <numbers>
#include <thread>

namespace limner {
namespace {

using testing::AllOf;
using SoundFiles = Listening;

/// Half a second of 400 Hz on the left and 600 Hz on the right, at half of full scale. tones.ogg and tones.mp3 are
/// this at 32 kHz in 16-bit stereo, through `oggenc -q 2` and `lame -b 48 --resample 32 -m s`.
std::string tones(WavFormat format) {
    const auto sampleAt = [&](int frame, int channel) {
        return 0.5 * std::sin(2 * std::numbers::pi * (400 + 200 * channel) * frame / format.rate);
    };
    return wav(format.rate / 2, sampleAt, format);
}

/// Of one frequency. Over a tenth of a second, a tone that is 10 Hz off gives 0.
double amplitude(const std::vector<float>& samples, double hertz) {
    std::complex<double> sum;
    for (int i = 0; i < std::ssize(samples); ++i)
        sum += double{samples[i]} * std::polar(1.0, 2 * std::numbers::pi * hertz * i / outputRate);
    return 2 * std::abs(sum) / static_cast<double>(samples.size());
}

struct Formats : Listening {
    /// Plays it decoded whole, and then as music.
    void expectTones(const std::string& path, int channels) {
        sounds.setMusicVolume(1);
        for (const char* name : {"whole", "music_streamed"}) {
            SCOPED_TRACE(name);
            const Sound& sound = sounds.load(name, path);
            sounds.playMusic(name);
            EXPECT_NEAR(amplitude(hear(outputRate / 10, 0), 400), 0.5, 0.04);
            EXPECT_NEAR(amplitude(hear(outputRate / 10, 1), channels == 2 ? 600 : 400), 0.5, 0.04);
            const auto [low, high] = std::ranges::minmax(hear(outputRate));
            EXPECT_LT(std::max(-low, high), 0.6) << "noise where it loops";
            EXPECT_TRUE(sound.isPlaying());
        }
    }
};

TEST_F(Formats, AWavOfAnyRateAndDepthKeepsItsPitchAndChannels) {
    for (const WavFormat format : {WavFormat{8000, 1, 8},
                                   {11025, 2, 8},
                                   {22050, 1, 16},
                                   {44100, 2, 16},
                                   {48000, 1, 24},
                                   {96000, 2, 24},
                                   {48000, 2, 32},
                                   {192000, 1, 32}}) {
        SCOPED_TRACE(testing::Message() << format.rate << " Hz, " << format.bits << " bits");
        expectTones(scratch.write(std::to_string(++files) + " à écouter.wav", tones(format)), format.channels);
    }
}

TEST_F(Formats, A24BitLoopKeepsItsChannelsToTheEnd) {
    const auto sampleAt = [](int, int channel) { return channel == 0 ? 0.5 : -0.25; };
    sounds.load("music_a", scratch.write("deep.wav", wav(5000, sampleAt, {outputRate, 2, 24})));
    sounds.playMusic("music_a");
    EXPECT_THAT(hear(12000), testing::Each(testing::FloatEq(0.5F * 0.7F)));
}

TEST_F(Formats, Ogg) {
    expectTones(FIXTURES "/tones.ogg", 2);
}

TEST_F(Formats, Mp3) {
    expectTones(FIXTURES "/tones.mp3", 2);
}

TEST_F(Formats, TheContentsDecideAndNotTheName) {
    expectTones(scratch.write("really an ogg.mp3", contentsOf(FIXTURES "/tones.ogg")), 2);
}

TEST_F(Formats, AWavMayHaveAChunkOfOddLengthAndAnUnknownLength) {
    std::string bytes = tones({22050, 1, 16});
    bytes.replace(40, 4, "\xff\xff\xff\x7f");
    bytes.insert(36, std::string("note\3\0\0\0abc\0", 12));
    expectTones(scratch.write("odd.wav", bytes), 1);
}

TEST_F(SoundFiles, MusicAndLongSoundsAreStreamedOneAtATime) {
    const auto half = [](int, int) { return 0.5; };
    const std::string theme = steady(0.25, 2 * outputRate);
    const std::string speech = scratch.write("speech.wav", wav(31 * 8000, half, {8000, 1, 8}));
    const std::size_t before = allocatedBytes();
    sounds.load("music_theme", theme);
    sounds.load("speech", speech);
    sounds.playMusic("music_theme");
    EXPECT_THAT(level(), isAbout(0.25 * 0.7));
    EXPECT_LT(allocatedBytes(), before + 300'000); // whole, they would take 0.7 and 11 MB

    sounds.play("speech");
    EXPECT_NEAR(hear(1).front(), 0.5 * 0.8, 0.01);
    EXPECT_THAT(takeReports(), ElementsAre(HasSubstr("only one can be streamed")));
}

TEST_F(SoundFiles, ABadFileIsReportedOnceWithItsCauseAndPlaysNothing) {
    const auto silence = [](int, int) { return 0.0; };
    const std::string vast = scratch.write("vast.wav", tones({}));
    std::filesystem::resize_file(vast, std::uintmax_t{2} << 30);
    const std::string slow = scratch.write("long.wav", wav(301'000, silence, {1000, 1, 24}));
    const std::vector<std::pair<std::string, std::string>> cases{
        {scratch.path("missing.wav"), "no such file"},
        {scratch.write("empty.ogg", ""), "it is empty"},
        {scratch.write("text.mp3", "<html>Not found</html>"), "not a WAV, OGG or MP3"},
        {scratch.write("cut.wav", tones({}).substr(0, 30)), "damaged"},
        {scratch.write("cut.ogg", contentsOf(FIXTURES "/tones.ogg").substr(0, 900)), "damaged"},
        {scratch.write("junk.mp3", "\xff\xfb" + std::string(5000, 'x')), "damaged"},
        {scratch.write("header.wav", wav(0, silence)), "no samples"},
        {scratch.write("rate.wav", wav(100, silence, {.rate = 1})), "sample rate is 1 Hz"},
        {scratch.write("channels.wav", wav(100, silence, {.channels = 0})), "damaged"},
        {vast, "limit of 1 GB"},
        {slow, "limit of 5 minutes"},
    };
    for (const auto& [path, cause] : cases) {
        for (const char* name : {"effect", "music_a"}) {
            const Sound& sound = sounds.load(name, path, {.autoplay = true});
            sounds.playMusic(name);
            EXPECT_FALSE(sound.loaded() || sound.isPlaying()) << path;
        }
        EXPECT_THAT(takeReports(), ElementsAre(AllOf(HasSubstr(path), HasSubstr(cause))));
    }
}

TEST_F(SoundFiles, SamplesThatAreNotNumbersNeverReachTheSpeakers) {
    const std::string path = steady(notANumber);
    sounds.load("music_a", path);
    sounds.playMusic("music_a");
    EXPECT_EQ(level(), 0);
    EXPECT_FALSE(Sound(path).loaded());
    EXPECT_THAT(takeReports(), ElementsAre(HasSubstr("not a number")));
}

/// Gives 0 if a sound starts and ends, a loop goes on, only a bad file is reported, and Ctrl-C is left alone.
int playWithoutADevice(const char* driver) {
    setenv("SDL_AUDIODRIVER", driver, 1);
    setenv("ALSA_CONFIG_PATH", "/dev/null", 1); // so that ALSA finds no device, and says so
    std::signal(SIGINT, SIG_DFL);
    const Scratch scratch;
    const Sound loop(FIXTURES "/tones.ogg", {.loop = true, .autoplay = true});
    const Sound blip(scratch.write("blip.wav", wav(100, [](int, int) { return 0.5; })), {.autoplay = true});
    const Reports reports;
    const Sound junk(scratch.write("junk.mp3", "\xff\xfb" + std::string(5000, 'x'))); // of which mpg123 complains
    while (blip.isPlaying()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    const bool interruptible = std::signal(SIGINT, SIG_DFL) == SIG_DFL;
    return blip.loaded() && loop.isPlaying() && reports.all.size() == 1 && interruptible ? 0 : 1;
}

// The name makes it run before any Listener exists, whose full pipe would block the fflush() of a death test.
TEST(NoAudioDeviceDeathTest, IsNoErrorAndPrintsNothing) {
    GTEST_FLAG_SET(death_test_style, "threadsafe"); // a fresh process, in which no device is open yet
    EXPECT_EXIT(std::exit(playWithoutADevice("alsa")), testing::ExitedWithCode(0), testing::Eq(""));
    EXPECT_EXIT(std::exit(playWithoutADevice("no such driver")), testing::ExitedWithCode(0), testing::Eq(""));
}

} // namespace
} // namespace limner
