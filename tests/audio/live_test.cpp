#include "audio/listening.hpp"
#include "live_files.hpp"

#include <thread>

namespace limner {
namespace {

struct UnderLimnerRun {
    UnderLimnerRun() { setenv("LIMNER_LIVE", "/", 1); }
};

struct LiveSound : UnderLimnerRun, Listening {
    bool becomes(double wanted) {
        for (int looks = 0; looks < 1500 && level() != wanted; ++looks) {
            EXPECT_TRUE(reloadChangedFiles());
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
        return level() == wanted;
    }
    void change(const std::string& path, double value) const {
        scratch.write(path.substr(path.rfind('/') + 1), wav(outputRate + 1, [=](int, int) { return value; }));
    }
};

TEST_F(LiveSound, ALoopSwitchesToItsChangedFileAndAnEffectUsesItNextTime) {
    if (!filesAreLive()) GTEST_SKIP() << "it needs its own process, which CTest gives it";
    const std::string effectFile = steady(0.0625);
    const std::string loopFile = steady(0.25);
    Sound effect(effectFile);
    Sound loop(loopFile, {.loop = true});
    loop.play();
    ASSERT_EQ(level(), 0.25);

    change(effectFile, 0.125);
    change(loopFile, 0.5);
    ASSERT_TRUE(becomes(0.5));
    effect.play();
    EXPECT_EQ(level(), 0.625);
    effect.stop();
}

} // namespace
} // namespace limner
