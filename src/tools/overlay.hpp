#pragma once

#include "world_state.hpp"

#include <array>
#include <string>

namespace limner {

/// The debugging overlay: its keys, its figures and its drawing. It changes nothing in the world.
class Overlay {
public:
    /// What one frame took and drew.
    struct Frame {
        double seconds = 0; ///< Since the one before.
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

    /// Sees each input first. True if that is its own, and not for the game.
    bool takes(const InputEvent& input);
    void show() { shown_ = true; }
    bool shown() const { return shown_; }
    bool paused() const { return paused_; }
    /// While it is paused: how many ticks have been asked for since the last call.
    int takeSteps();

    void note(const Frame& frame);
    /// `status` is one more line, if it is not empty. The canvas is valid until the next call.
    const Canvas& draw(const World& world, const Screen& screen, const std::string& status);

private:
    static constexpr std::size_t kept = 120;

    const Frame& before(std::size_t frames) const { return frames_[(noted_ + kept - 1 - frames) % kept]; }
    std::string figures(const World& world);
    std::string networkFigures(const World& world);
    void drawGraph(const Rect& box, double tickLength);

    bool shown_ = false;
    bool boxes_ = true;
    bool paused_ = false;
    int steps_ = 0;
    std::array<bool, 256> held_{}; // those of its keys that are down, to tell a press from a repeat

    std::array<Frame, kept> frames_{};
    std::size_t noted_ = 0;
    NetworkFigures secondAgo_;
    Point bytesASecond_; // in and out
    Canvas canvas_;
};

} // namespace limner
