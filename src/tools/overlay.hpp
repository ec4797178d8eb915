#pragma once

#include "world_state.hpp"

#include <array>
#include <string>

namespace limner {

/// The debugging overlay: its keys, statistics and drawing. It changes nothing in the world.
class Overlay {
public:
    /// One frame's timings and counts.
    struct Frame {
        double seconds = 0; ///< Since the previous frame.
        double tickSeconds = 0;
        double drawSeconds = 0;
        std::size_t quads = 0;
        int drawCalls = 0;
        std::string_view renderer{};
    };
    /// How the frame that it is drawn on shows the canvas.
    struct Screen {
        double scale = 1;    ///< Pixels to each of the canvas's.
        double progress = 1; ///< From the tick before the last to the last.
    };

    /// Call with each input before the game sees it. Returns true if the overlay consumed the input.
    bool consumes(const InputEvent& input);
    void show() { shown_ = true; }
    bool shown() const { return shown_; }
    bool paused() const { return paused_; }
    /// While paused: how many single steps were requested since the last call.
    int takeSteps();

    void addFrame(const Frame& frame);
    /// `status` is one more line, if it is not empty. The canvas is valid until the next call.
    const Canvas& draw(const World& world, const Screen& screen, const std::string& status);

private:
    static constexpr std::size_t historyLength = 120;

    const Frame& frameAgo(std::size_t frames) const {
        return frames_[(frameCount_ + historyLength - 1 - frames) % historyLength];
    }
    std::string statsText(const World& world);
    std::string networkText(const World& world);
    void drawGraph(const Rect& box, double tickLength);

    bool shown_ = false;
    bool boxes_ = true;
    bool paused_ = false;
    int steps_ = 0;
    std::array<bool, 256> held_{}; // which of its keys are down, to tell a press from a repeat

    std::array<Frame, historyLength> frames_{};
    std::size_t frameCount_ = 0;
    NetworkStats secondAgo_;
    Point bytesASecond_; // in and out
    Canvas canvas_;
};

} // namespace limner
