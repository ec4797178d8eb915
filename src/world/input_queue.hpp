#pragma once

#include <limner/input.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace limner {

class World;

/// Holds events from when they happen until the next tick, so that each tick sees one steady state and no press is
/// lost or doubled, however many ticks a frame runs.
class InputQueue {
public:
    explicit InputQueue(World& world) : world_(world) {}

    void post(const InputEvent& input);
    /// Updates the world's keys, mouse, touches and gamepads for a new tick.
    void deliver();
    /// The same for a tick that the game does not run. The next deliver() repeats the releases of what the game had
    /// seen down, so that nothing stays drawn or charged.
    void deliverInPause();
    bool isInPause() const { return beforePause_ != nullptr; }
    /// Whether this is the first tick after a pause.
    bool hasResumed() const { return hasResumed_; }
    /// Drops the queue, and leaves everything up and unplugged.
    void reset();
    /// Has a function called after each deliver(), for as long as its owner keeps it.
    void listen(std::weak_ptr<std::function<void()>> listener) { listeners_.push_back(std::move(listener)); }
    /// Whether the mouse has a place yet.
    bool hasPointed() const { return hasPointed_; }
    /// Whether its position or value is neither NaN nor infinite.
    static bool isFinite(const InputEvent& input);

private:
    struct Snapshot {
        Keyboard keys;
        Mouse mouse;
        std::array<Gamepad, maxGamepads> gamepads;
    };

    void applyEvents();
    void callListeners();
    // Each returns false to defer its event, and all later ones, to the next tick.
    bool apply(const event::KeyChange& e);
    bool apply(const event::Typed& e);
    bool apply(const event::MouseMove& e);
    bool apply(const event::MouseChange& e);
    bool apply(const event::Wheel& e);
    bool apply(const event::TouchChange& e);
    bool apply(const event::PadPlug& e);
    bool apply(const event::PadChange& e);
    bool apply(const event::PadMove& e);
    bool apply(const event::FocusLost& e);
    static bool apply(const auto& /*onlyForDevices*/) { return true; }

    /// When this many events are queued, they are merged into one tick instead of being deferred a tick each.
    bool flooded() const { return events_.size() > 256; }
    void forgetLastTick();
    void locatePointers();
    void repeatPadButtons();
    template <class Button>
    bool change(Buttons<Button>& buttons, Button button, bool down) const;
    template <class Button>
    static void releaseAll(Buttons<Button>& buttons);
    template <class Button>
    static void forgetEdges(Buttons<Button>& buttons);
    template <class Button>
    static void repeatReleases(Buttons<Button>& now, const Buttons<Button>& before);

    World& world_;
    std::vector<InputEvent> events_;
    bool delivered_ = false; // whether the last tick had any events
    bool hasPointed_ = false;
    bool hasResumed_ = false;
    std::unique_ptr<Snapshot> beforePause_;
    std::optional<std::int64_t> mouseFinger_; // the touch that stands in for the mouse
    std::array<std::array<double, 6>, maxGamepads> axes_{};
    /// The button that each pad had pressed last, which is the one that repeats, and for how many ticks it has been
    /// down.
    std::array<std::optional<std::pair<PadButton, int>>, maxGamepads> repeating_{};
    std::vector<std::weak_ptr<std::function<void()>>> listeners_;
};

} // namespace limner
