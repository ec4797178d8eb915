#pragma once

#include "view.hpp"

namespace arena {

/// The player's actions, and the two sticks of a touch screen: the left moves, and the right aims and fires.
class Input {
public:
    explicit Input(Display& display);

    /// This tick's controls, for a fighter at that place in the world.
    net::Controls read(Point from);
    /// A line that tells the controls of the device in use.
    std::string hint() const;

    Actions actions;

private:
    Display& display_;
    std::optional<ui::TouchControls> touch_; ///< Made once the actions are bound.
    double aim_ = 0;
};

} // namespace arena
