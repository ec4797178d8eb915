#pragma once

#include "interface.hpp"
#include "skin.hpp"

#include <limner/ui/panel.hpp>
#include <limner/ui/theme.hpp>
#include <limner/world.hpp>

#include <array>
#include <bitset>
#include <vector>

namespace limner::ui {

/// What a key or a pad tells the widget that has the focus.
enum class Command : std::uint8_t { Up, Down, Left, Right, Accept, Cancel };

/// A step of a press by the mouse or a finger. Its place is in the theme's units.
struct Gesture {
    enum class Phase : std::uint8_t { Press, Drag, Release, Cancel };
    Phase phase;
    Point at;
};

/// A world's panels: it lays them out, draws them, and gives them the player's input before the game has it.
///
/// A widget never calls the game itself. It hands the call to later(), which makes it when no widget's code is on the
/// stack, so a handler may remove or destroy anything.
class Gui final : public Interface {
public:
    /// Makes it on first use.
    static std::shared_ptr<Gui> of(World& world);
    explicit Gui(World& world);

    // gui.cpp: the panels
    void attach(Panel& panel);
    void detach(Panel& panel);
    void raise(Panel& panel);
    /// Call as a widget ends.
    void forget(const Widget& widget);
    void later(std::function<void()> call) { calls_.push_back(std::move(call)); }
    /// Has a handler called, if there is one, and then the theme's sound for a move or a press.
    template <class Handler, class... Values>
    void notify(const std::function<void()>& sound, const Handler& handler, const Values&... values) {
        if (handler) later([=] { handler(values...); });
        later(sound);
    }
    double scale() const;
    /// The topmost panel that is shown and modal, or null.
    Panel* topMenu() const;
    /// Whether the game is reading from a server, which would drop it if it paused.
    bool isOnline() const;
    World& world() const { return world_; }

    void update() override;
    void draw(Canvas& canvas) override;
    bool pausesGame() const override;
    void closePauseMenus() override;
    void leaveScene(int number) override;

    // gui_keys.cpp: the keyboard and pads
    void post(const InputEvent& input) override { events_.push_back(input); }
    void resetInput() override;
    /// Sends all input to one widget, or to none.
    void capture(Widget* widget) { captor_ = widget; }
    Widget* captor() const { return captor_; }
    bool isDown(Key key) const { return keysDown_[static_cast<std::size_t>(key)]; }
    /// Whether the input that is being handled is a held key's repeat.
    bool isRepeat() const { return isRepeat_; }
    void focus(Widget& widget);
    /// Whether it shows as the one that a press would act on.
    bool isLit(const Widget& widget) const;

    // gui_pointers.cpp: the mouse and fingers
    bool covers(Point screen) const override;
    bool isPressed(const Widget& widget) const;

    Theme theme;

private:
    /// A press that the panels have taken, until it ends.
    struct Grip {
        std::optional<std::int64_t> finger;
        Widget* widget = nullptr;
        Box* scroller = nullptr; // the nearest box round it that can scroll
        Point start{};
        Point last{};
        bool isDecided = false; // whether it scrolls, or stays with its widget
    };
    struct Hit {
        bool isTaken = false;
        Widget* widget = nullptr;
    };

    bool isShown(const Panel& panel) const;
    /// Whether it and all round it are shown and enabled, and no menu is over it.
    bool isReachable(const Widget& widget) const;
    static Panel& panelOf(const Widget& widget);
    void layOut();
    void makeCalls();
    void dropUnreachable();

    /// Returns whether the input is kept from the game.
    bool take(const InputEvent& input);
    void releaseAll();
    bool takeKey(const event::KeyChange& change);
    /// Follows the pads' state, and gives the command that an input makes, if any.
    std::optional<Command> padCommand(const InputEvent& input);
    bool takePad(const InputEvent& input);
    bool offerToClosedPanels(const InputEvent& input);
    void repeatPad();
    /// Call when a menu may have opened or closed. Moves what is being held between it and the game.
    void handOver();
    void command(Panel& menu, Command what);
    void listFocusable(Widget& widget);
    /// The menu's focus, which is its first widget unless it has another that can be reached.
    Widget* focusOf(Panel& menu);
    Widget* neighbourOf(const Widget& from, Command direction) const;
    void moveFocus(Panel& menu, Widget* to);
    void tab(Panel& menu, bool backwards);

    bool takePointer(const InputEvent& input);
    bool takePress(std::optional<std::int64_t> finger, Point screen, bool down);
    bool beginPress(std::optional<std::int64_t> finger, Point at);
    void drag(Grip& grip, Point at);
    Hit hitAt(Point at) const;
    static Widget* widgetAt(Widget& within, Point at);
    static Box* scrollerOf(Widget* widget);

    World& world_;
    std::vector<Panel*> panels_; // from the bottom up
    std::vector<std::function<void()>> calls_;
    std::vector<InputEvent> events_;
    std::vector<InputEvent> handling_;
    std::vector<Widget*> focusable_; // scratch

    Widget* captor_ = nullptr;
    std::bitset<256> keysDown_;
    std::bitset<256> keysTaken_; // whose presses the game never saw, and whose repeats it must not
    bool isRepeat_ = false;
    bool takesTyped_ = false;                              // the text of the last key, since that was taken
    std::array<std::array<int, 2>, maxGamepads> sticks_{}; // -1, 0 or 1 on each axis
    std::array<std::array<double, 6>, maxGamepads> axes_{};
    bool takesAxes_ = false; // whether the game is told that they are all at rest
    std::optional<Command> padHeld_;
    int padHeldFor_ = 0;

    std::vector<Grip> grips_;
    std::vector<std::int64_t> gamesFingers_;
    Point mouse_;
    Widget* hovered_ = nullptr;
};

} // namespace limner::ui
