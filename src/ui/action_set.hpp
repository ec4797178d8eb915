#pragma once

#include "control.hpp"

#include <limner/actions.hpp>
#include <limner/display.hpp>

#include <utility>
#include <vector>

namespace limner {

/// The implementation of Actions. Widgets share it, and so never outlive it.
class ActionSet {
public:
    struct Action {
        std::vector<Control> usual;
        std::vector<Control> controls;
        double heldByHand = 0; ///< By hold(), as is the next.
        bool pressedByHand = false;
        // As this tick sees it.
        double strength = 0;
        bool held = false;
        bool pressed = false;
        bool released = false;
        bool repeated = false;
        bool heldBeforePause = false;
        int ticksHeld = 0;
    };

    ActionSet(Display& display, ActionOptions options);

    /// Null once it has ended.
    Display* display() const { return static_cast<Display*>(*world_); }
    const std::vector<std::pair<std::string, Action>>& all() const { return actions_; }
    bool has(std::string_view name) const;
    /// An unknown name is reported, and gives an action that is never held.
    const Action& at(std::string_view name);

    void bind(std::string_view name, std::vector<Control> usual);
    void hold(std::string_view name, double strength);
    void rebind(std::string_view name, Control control);
    void reset();
    /// Empty if it has no control on that device.
    std::string_view label(std::string_view name, Device device);
    void rumble(double strength, double ms) const;

private:
    Action* find(std::string_view name);
    Control::Reading read(const Action& action);
    void update();
    std::string keyFor(std::string_view name) const;
    void load(std::string_view name, Action& action) const;
    void store(std::string_view name, const Action& action) const;

    std::shared_ptr<World*> world_;
    ActionOptions options_;
    std::vector<std::pair<std::string, Action>> actions_;
    std::shared_ptr<std::function<void()>> listener_;
    int lastPad_ = 0;        // the one that was used last
    bool usesPad_ = false;   // whether that was more lately than any key
    bool inSandbox_ = false; // whether the bindings are a demo's
};

} // namespace limner
