#pragma once

#include <limner/display.hpp>

namespace limner {

/// A Display for a game's tests, under any test framework or none. It has no window, its seed is 0 unless given, and
/// its saves start empty and stay in memory. Ticks run when asked, and are drawn only for picture().
///
///     TestDisplay display(options);
///     Game game(display);
///     display.update = [&](double) { game.update(); };
///     display.hold(Key::Right);
///     assert(display.until([&] { return game.won(); }));
class TestDisplay : public Display {
public:
    Update update; ///< The game's update function, as run() would be given it.

    explicit TestDisplay(const DisplayOptions& options = {});

    /// Runs that many ticks. False if the game or its replay has ended by then.
    bool ticks(int count = 1);
    /// Runs ticks until `done` returns true, but no more than `most`. Returns false if it never did.
    bool until(const std::function<bool()>& done, int most = 36'000);
    /// Runs the rest of the options' `replay`. False, with a report, unless every tick was as recorded.
    bool playToEnd();

    /// Input for the next tick. Unlike post(), it counts as the player's, and so is in a recording.
    void send(const InputEvent& input);
    /// Presses a key from the next tick on.
    void hold(Key key, bool down = true) { send(event::KeyChange{key, down}); }
    void release(Key key) { hold(key, false); }
    /// Presses and releases a key, and runs the tick that sees it.
    void tap(Key key);
    /// Types text, and runs the tick that sees it.
    void type(std::string_view text);
    /// Clicks at a point on the canvas, and runs the tick that sees it.
    void click(Point at, MouseButton button = MouseButton::Left);

    /// Whether picture() is the one in a PNG file, to within `tolerance` of 255 in each channel. If not, or if there is
    /// no such file, that is reported, and the picture is saved beside it as NAME.new.png.
    /// C++ only: a page cannot write a file beside another. Compare `picture()` instead.
    bool looksLike(std::string_view path, int tolerance = 2);
};

} // namespace limner
