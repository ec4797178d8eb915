#pragma once

#include "support/process.hpp"

#include <limner/display.hpp>

#include <functional>
#include <optional>

namespace limner {

/// Waits, for at most half a minute, until `done`. False if it never was.
bool eventually(const std::function<bool()>& done);

/// An X server of the test's own, 1280x800 with a window manager. Windows open on it while it lives.
class Desktop {
public:
    explicit Desktop(int depth = 24);
    Desktop(const Desktop&) = delete;
    Desktop& operator=(const Desktop&) = delete;
    ~Desktop();

    /// What the X server has on screen in the window with that id.
    static Picture photograph(const std::string& window);

private:
    Process server_;
    std::optional<Process> manager_;
};

/// Plays a display in its real window, with xdotool for hands. The game runs a tick a frame, so that a slow machine
/// slows it down and changes nothing else.
class Player {
public:
    /// Returns once the window has the keyboard.
    Player(Display& display, const std::string& title, Update update = {});

    /// Runs xdotool, with the game running meanwhile. "WINDOW" stands for the window's id.
    std::string xdotool(std::vector<std::string> arguments);
    /// The same with the game held still.
    void xdotoolBetweenTicks(std::vector<std::string> arguments) const;
    /// Runs the game until `done`. False if it never was.
    bool until(const std::function<bool()>& done);
    Picture photograph() const { return Desktop::photograph(window_); }

private:
    std::vector<std::string> command(std::vector<std::string> arguments) const;

    Display& display_;
    Update update_;
    std::string window_;
};

} // namespace limner
