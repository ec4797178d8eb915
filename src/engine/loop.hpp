#pragma once

#include "overlay.hpp"
#include "replay_controller.hpp"
#include "save_store.hpp"
#include "tick_clock.hpp"

#include <limner/display.hpp>

#include <chrono>

namespace limner {

class MotionObserver;

/// A game's loop, with no window: its clock, input, recording, overlay and saves. The desktop, a C++ game's page and
/// limner.js each give it the time that has passed and the player's input, and draw the world when it returns.
class Loop {
public:
    enum class Saves : std::uint8_t { Stored, InMemory };

    /// Settles the seed and the saves, which a replay may give.
    Loop(const DisplayOptions& options, Saves where);
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;
    ~Loop();

    std::uint64_t seed() const { return seed_; }

    /// Queues the player's input for the next tick, unless the overlay takes it. Places are in canvas pixels.
    void input(World& world, const InputEvent& event);
    /// Whether the overlay takes this input for itself.
    bool overlayTakes(const InputEvent& event) { return overlayKeys && overlay.consumes(event); }

    /// Starts a frame, `seconds` after the last, and gives how many ticks are due in it.
    int beginFrame(const World& world, double seconds);
    void tick(World& world, const Update& update);
    /// Starts to write what the frame's ticks have saved.
    void endTicks();
    /// The three above: all of a frame but its drawing.
    void advance(World& world, double seconds, const Update& update);
    /// Gives the overlay the frame's times, and what it drew.
    void endFrame(std::size_t quads, int drawCalls, std::string_view renderer);

    /// The moment that a frame shows, from the tick before the last (0) to the last (1).
    double progress() const { return !interpolates || overlay.paused() || replays.finished() ? 1 : clock_.progress(); }
    /// The canvas is valid until the next call.
    const Canvas& drawOverlay(const World& world, double scale, double shownProgress);

    /// Whether no more ticks may run.
    bool ended() const { return stopped || replays.finished(); }
    /// Writes the saves and the recording, as the game ends.
    void flush();

    SaveStore saves;
    ReplayController replays;
    Overlay overlay;
    bool overlayKeys; ///< Whether F3 shows the overlay.
    bool stopped = false;
    MotionObserver* observer = nullptr; ///< For each frame's last tick, which is the one that is shown.
    // These two are for a caller that runs the ticks and keeps a recording itself.
    bool interpolates = true;
    std::string status; ///< A line for the overlay.
    /// A loading screen. While there is one, frames show it over the game, and the ticks that are due are skipped.
    std::unique_ptr<Canvas> cover;
    std::function<void()> beforeTick; ///< Also called for a tick that is skipped. It may set or clear `cover`.

private:
    using Clock = std::chrono::steady_clock;

    std::uint64_t seed_;
    TickClock clock_;
    bool ticking_ = false;
    int ticksDue_ = 0; // in this frame
    Overlay::Frame frame_;
    Clock::time_point frameBegan_;
};

/// The id in the project's `.limner-id`, or an empty one.
const char* projectId();

/// The name that a game's replays carry. It does not depend on where the game is, so that they play anywhere.
const std::string& replayNameOf(const DisplayOptions& options);

} // namespace limner
