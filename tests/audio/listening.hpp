#pragma once

#include "support/common.hpp"
#include "support/process.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <complex>
#include <csignal>
#include <cstdint>
#include <functional>
#include <numbers>
#include <stdexcept>

namespace limner {

inline constexpr int outputRate = 44100;

struct WavFormat {
    int rate = outputRate;
    int channels = 1;
    int bits = 32; ///< 32 is floating point.
};

/// A WAV file's bytes, with `sampleAt(frame, channel)` from -1 to 1.
inline std::string wav(int frames, const std::function<double(int, int)>& sampleAt, WavFormat format = {}) {
    const auto bytes = [](std::int64_t value, int count) {
        std::string text;
        for (int i = 0; i < count; ++i) text += static_cast<char>(value >> (8 * i));
        return text;
    };
    const auto [rate, channels, bits] = format;
    std::string data;
    for (int i = 0; i < frames * channels; ++i) {
        const double sample = sampleAt(i / channels, i % channels);
        data += bytes(bits == 32 ? std::bit_cast<std::int32_t>(static_cast<float>(sample))
                                 : std::lround(std::ldexp(sample, bits - 1)) + (bits == 8 ? 128 : 0),
                      bits / 8);
    }
    const int frameSize = channels * bits / 8;
    return "RIFF" + bytes(36 + std::ssize(data), 4) + "WAVEfmt " + bytes(16, 4) + bytes(bits == 32 ? 3 : 1, 2) +
           bytes(channels, 2) + bytes(rate, 4) + bytes(std::int64_t{rate} * frameSize, 4) + bytes(frameSize, 2) +
           bytes(bits, 2) + "data" + bytes(std::ssize(data), 4) + data;
}

/// Each sample tells its place in the file, and none is 0.
inline std::string rampWav(int frames) {
    return wav(frames, [](int frame, int) { return (frame + 1) / 131072.0; });
}

/// The places in a ramp of those samples that are not silent.
inline std::vector<int> places(const std::vector<float>& samples) {
    std::vector<int> all;
    for (const float sample : samples)
        if (sample != 0) all.push_back(static_cast<int>(sample * 131072) - 1);
    return all;
}

/// Of one frequency. Over a tenth of a second, a tone that is 10 Hz off gives 0.
inline double amplitude(const std::vector<float>& samples, double hertz) {
    std::complex<double> sum;
    for (int i = 0; i < std::ssize(samples); ++i)
        sum += double{samples[i]} * std::polar(1.0, 2 * std::numbers::pi * hertz * i / outputRate);
    return 2 * std::abs(sum) / static_cast<double>(samples.size());
}

/// The largest change from one sample to the next.
inline double largestStep(const std::vector<float>& samples) {
    float largest = 0;
    for (std::size_t i = 1; i < samples.size(); ++i) largest = std::max(largest, std::abs(samples[i] - samples[i - 1]));
    return largest;
}

/// Receives what would go to the speakers: SDL's "disk" driver writes it to a small pipe. So sound's time passes only
/// as a test listens, give or take lag(), however slow the machine is.
class Listener {
public:
    static Listener& get() {
        static Listener listener;
        return listener;
    }
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener() { close(pipe_[0]); } // or the mixer could never end its thread

    /// The most frames between a call and its full effect: the pipe, stdio's buffer, and the blocks in the making.
    int lag() const { return 2 * fcntl(pipe_[0], F_GETPIPE_SZ) / 8 + 3 * 512; }

    /// One channel of the next frames; 0 is the left.
    std::vector<float> take(int frames, int channel = 0) {
        std::vector<std::array<float, 2>> both(frames);
        for (auto rest = std::as_writable_bytes(std::span(both)); !rest.empty();) {
            const auto size = read(pipe_[0], rest.data(), rest.size());
            if (size <= 0) throw std::runtime_error("the audio device has closed");
            rest = rest.subspan(size);
        }
        std::vector<float> samples(frames);
        std::ranges::transform(both, samples.begin(), [&](const auto& frame) { return frame[channel]; });
        return samples;
    }

private:
    Listener() {
        if (pipe(pipe_.data()) != 0) throw std::runtime_error("cannot make a pipe");
        fcntl(pipe_[0], F_SETPIPE_SZ, 4096);
        std::signal(SIGPIPE, SIG_IGN);
        setenv("SDL_AUDIODRIVER", "disk", 1);
        setenv("SDL_DISKAUDIOFILE", ("/dev/fd/" + std::to_string(pipe_[1])).c_str(), 1);
        setenv("SDL_DISKAUDIODELAY", "0", 1);
        const Sound opensTheDevice(FIXTURES "/tones.ogg"); // which therefore outlives this
        close(pipe_[1]);
    }

    std::array<int, 2> pipe_{};
};

/// A test that hears the mixed samples. It must leave nothing playing, and nothing reported that it has not taken.
struct Listening : testing::Test {
    void TearDown() override {
        for (auto& [name, sound] : sounds.sounds()) sound.stop();
        EXPECT_EQ(level(), 0);
        EXPECT_THAT(reports.all, ElementsAre());
    }

    /// The next frames, once all earlier calls have taken effect.
    std::vector<float> hear(int frames, int channel = 0) {
        listener.take(listener.lag());
        return listener.take(frames, channel);
    }

    /// The output's one value, or NaN if it varies.
    double level(int channel = 0) {
        const auto [low, high] = std::ranges::minmax(hear(600, channel));
        return low == high ? low : notANumber;
    }

    /// A file whose samples are all `value`, so that a sum does not depend on when each part began.
    std::string steady(double value, int frames = outputRate) {
        return scratch.write(std::to_string(++files) + ".wav", wav(frames, [=](int, int) { return value; }));
    }

    /// A second of a sine wave at half of full scale.
    std::string tone(double hertz) {
        const auto sampleAt = [=](int frame, int) {
            return 0.5 * std::sin(2 * std::numbers::pi * hertz * frame / outputRate);
        };
        return scratch.write(std::to_string(++files) + ".wav", wav(outputRate, sampleAt));
    }

    std::vector<std::string> takeReports() { return std::exchange(reports.all, {}); }

    Listener& listener = Listener::get();
    Reports reports;
    Scratch scratch;
    SoundManager sounds;
    int files = 0;
};

/// To within a float's rounding.
inline auto isAbout(double value) {
    return testing::DoubleNear(value, std::abs(value) * 1e-5);
}

} // namespace limner
