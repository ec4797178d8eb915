#include "audio/listening.hpp"
#include "support/allocations.hpp"

#include <sndfile.h>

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

/// Has libsndfile encode three seconds of 400 Hz in mono, at half of full scale.
std::string encodeTone(std::string path, int format, int rate) {
    std::vector<float> samples(3 * rate);
    for (int i = 0; i < std::ssize(samples); ++i) samples[i] = 0.5 * std::sin(2 * std::numbers::pi * 400 * i / rate);
    SF_INFO info{.frames = 0, .samplerate = rate, .channels = 1, .format = format, .sections = 0, .seekable = 0};
    SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
    EXPECT_EQ(sf_writef_float(file, samples.data(), std::ssize(samples)), std::ssize(samples));
    sf_close(file);
    return path;
}

/// How far the samples stray from a steady 400 Hz, in which each follows from the two before. A click is over 0.01.
double worstClick(const std::vector<float>& samples) {
    const double twiceCosine = 2 * std::cos(2 * std::numbers::pi * 400 / outputRate);
    double worst = 0;
    for (std::size_t i = 2; i < samples.size(); ++i)
        worst = std::max(worst, std::abs(samples[i] - twiceCosine * samples[i - 1] + samples[i - 2]));
    return worst;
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

TEST_F(Formats, AnMp3OfVariableBitRateWithNoHeaderPlaysToItsEnd) {
    // Frames of silence at 48 kHz, each of 1152 samples: one at 320 kbit/s, and then 99 at a tenth of that.
    std::string file = "\xff\xfb\xe4\xc0" + std::string(956, '\0');
    for (int frame = 1; frame < 100; ++frame) file += "\xff\xfb\x14\xc0" + std::string(92, '\0');
    const Sound sound(scratch.write("variable.mp3", file), {.autoplay = true});
    hear(2 * outputRate);
    EXPECT_TRUE(sound.isPlaying());
    hear(outputRate);
    EXPECT_FALSE(sound.isPlaying());
}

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

TEST_F(Formats, EachCodecAt48kHzPlaysAndLoopsBetweenPointsWithoutAClick) {
    sounds.setMusicVolume(1);
    for (const int format : {SF_FORMAT_OGG | SF_FORMAT_VORBIS, SF_FORMAT_OGG | SF_FORMAT_OPUS,
                             SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, SF_FORMAT_FLAC | SF_FORMAT_PCM_16}) {
        const std::string path = encodeTone(scratch.path(std::to_string(format)), format, 48000);
        for (const char* name : {"whole", "music_streamed"}) {
            SCOPED_TRACE(testing::Message() << name << ", format " << std::hex << format);
            sounds.load(name, path, {.loopStart = 1.25, .loopEnd = 2.5});
            sounds.playMusic(name);
            hear(outputRate / 10);
            const auto heard = hear(4 * outputRate);
            EXPECT_NEAR(amplitude(heard, 400), 0.5, 0.02);
            EXPECT_LT(worstClick(heard), 0.01);
        }
    }
}

TEST_F(Formats, AFileThatIsCutShortPlaysAsFarAsItGoes) {
    for (const int format : {SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
                             SF_FORMAT_OGG | SF_FORMAT_OPUS, SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}) {
        const std::string whole = contentsOf(encodeTone(scratch.path("whole"), format, 16000));
        Sound sound(scratch.write("cut", whole.substr(0, whole.size() * 3 / 4)), {.autoplay = true});
        EXPECT_NEAR(amplitude(hear(outputRate / 2), 400), 0.5, 0.04) << std::hex << format;
        hear(3 * outputRate);
        EXPECT_FALSE(sound.isPlaying());
    }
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

TEST_F(SoundFiles, MusicAndLongSoundsAreStreamedSideBySide) {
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
    EXPECT_NEAR(hear(1).front(), 0.25 * 0.7 + 0.5 * 0.8, 0.01);
}

TEST_F(SoundFiles, AStreamWhoseFileHasGoneIsReportedWhenItIsPlayed) {
    const std::string path = steady(0.25);
    sounds.load("music_a", path);
    std::filesystem::remove(path);
    sounds.playMusic("music_a");
    EXPECT_THAT(takeReports(), ElementsAre(AllOf(HasSubstr("cannot play"), HasSubstr("No such file"))));
}

TEST_F(SoundFiles, ABadFileIsReportedOnceWithItsCauseAndPlaysNothing) {
    const auto silence = [](int, int) { return 0.0; };
    const std::string vast = scratch.write("vast.wav", tones({}));
    std::filesystem::resize_file(vast, std::uintmax_t{2} << 30);
    const std::vector<std::pair<std::string, std::string>> cases{
        {scratch.path("missing.wav"), "no such file"},
        {scratch.write("empty.ogg", ""), "it is empty"},
        {scratch.write("text.mp3", "<html>Not found</html>"), "not a WAV, Ogg, MP3 or FLAC"},
        {scratch.write("cut.wav", tones({}).substr(0, 30)), "damaged"},
        {scratch.write("cut.ogg", contentsOf(FIXTURES "/tones.ogg").substr(0, 900)), "damaged"},
        {scratch.write("junk.mp3", "\xff\xfb" + std::string(5000, 'x')), "damaged"},
        {scratch.write("header.wav", wav(0, silence)), "no samples"},
        {scratch.write("rate.wav", wav(100, silence, {.rate = 1})), "sample rate is 1 Hz"},
        {scratch.write("channels.wav", wav(100, silence, {.channels = 0})), "damaged"},
        {vast, "limit of 1 GB"},
        {scratch.write("surround.wav", wav(100, silence, {.channels = 6})), "it has 6 channels"},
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
