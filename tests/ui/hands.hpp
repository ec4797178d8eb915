#pragma once

#include "support/common.hpp"

namespace limner {

/// A display whose units are its pixels, and a player with every device.
struct Hands : testing::Test {
    void push(PadButton button, int pad = 0) {
        for (const bool down : {true, false}) display.send(event::PadChange{pad, button, down});
        display.ticks();
    }
    void touch(Point at, bool down, int finger = 1) {
        display.send(event::TouchChange{finger, at, down});
        display.ticks();
    }
    void tapAt(Point at) {
        touch(at, true);
        touch(at, false);
    }
    void tap(std::initializer_list<Key> keys) {
        for (const Key key : keys) display.tap(key);
    }
    /// Presses a key while another is held.
    void chord(Key modifier, Key key) {
        display.hold(modifier);
        display.tap(key);
        display.release(modifier);
    }

    TestDisplay display{{.width = 960, .height = 540}};
};

} // namespace limner
