#pragma once

#include <limner/canvas.hpp>
#include <limner/input_event.hpp>

namespace limner {

/// What lies between the player and the game, and goes by real time: the widgets of src/ui. A world has none until the
/// first is made, so a game without them links none of their code.
class Interface {
public:
    Interface() = default;
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;
    virtual ~Interface() = default;

    /// Queues the player's input.
    virtual void post(const InputEvent& input) = 0;
    /// Forgets all input, as if nothing were pressed.
    virtual void resetInput() = 0;
    /// Called at the start of each real tick. Acts on the input, and gives the world's queue what it does not take.
    virtual void update() = 0;
    /// Called at the end of each real tick.
    virtual void draw(Canvas& canvas) = 0;

    virtual bool pausesGame() const = 0;
    /// Whether a pointer at that place on the canvas cannot reach the game.
    virtual bool covers(Point screen) const = 0;
    /// Closes the menus that pause the game, and that the player could have closed.
    virtual void closePauseMenus() = 0;
    virtual void leaveScene(int number) = 0;
};

/// Sees the player's input before anything else does, to record it or to replace it.
class InputTap {
public:
    /// Returns whether the input is to go on.
    virtual bool admit(const InputEvent& input) = 0;
    /// Called round each real tick.
    virtual void beforeTick() = 0;
    virtual void afterTick() = 0;

protected:
    ~InputTap() = default;
};

} // namespace limner
