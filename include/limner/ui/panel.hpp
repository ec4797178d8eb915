#pragma once

#include <limner/ui/box.hpp>

namespace limner {
class World;
}

namespace limner::ui {

/// The part of the canvas that a panel keeps to.
enum class Anchor : std::uint8_t { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight };

struct PanelOptions {
    Anchor anchor = Anchor::TopLeft;
    Point offset{}; ///< Moves it from there.
    double width = 0;
    bool horizontal = false;
    bool framed = false;    ///< Whether it has a box behind it.
    bool touchOnly = false; ///< Whether it shows only while the player uses a touch screen.
};

/// Widgets over the game, such as a HUD. The mouse and fingers reach them before the game. A panel that a named scene
/// has made ends with that scene, and is hidden while another covers it.
///
///     ui::Panel hud(display, {.anchor = ui::Anchor::TopRight});
///     ui::Bar& health = hud.bar();
class Panel : public Box {
public:
    Anchor anchor;
    Point offset;
    bool framed;
    bool touchOnly;

    explicit Panel(World& world, const PanelOptions& options = {});
    ~Panel() override;

    /// Shows it, over the other panels.
    void open();
    void close();
    bool isOpen() const;
    /// Removes it from its world for good.
    void destroy();

    /// For the engine's own use.
    virtual bool isInUse() const { return isOpen(); }

protected:
    Point measure(Skin& skin, double room) override;
    void draw(Skin& skin) override;
    bool takesPointer() const override { return framed || Box::takesPointer(); }

    /// Whether it takes all input from what lies beneath.
    virtual bool isModal() const { return false; }
    virtual bool pausesGame() const { return false; }
    /// Is offered the input that no panel has taken, even while it is closed. Returns whether it takes it.
    virtual bool overhear(const InputEvent& input);
    /// Called in each tick before the layout, even while it is closed.
    virtual void prepare() {}
    virtual void onDetach() {}
    bool isAttached() const { return isAttached_; }

private:
    friend class Gui;
    friend class Widget;

    std::optional<int> scene_;
    Widget* focus_ = nullptr;
    double fade_ = 0;
    bool isAttached_ = true;
};

struct MenuOptions {
    std::string title{};
    Anchor anchor = Anchor::Center;
    Point offset{};
    double width = 360;
    bool framed = true;
    bool pauses = false;   ///< Whether the game stands still while it is open. An online game never does.
    bool closable = false; ///< Whether Escape, or B on a pad, closes it.
    bool open = true;      ///< Whether it shows from the start.
};

/// A panel that takes all the player's input while it is open, by mouse, touch, keyboard or pad.
///
///     ui::Menu menu(display, {.title = "My game"});
///     menu.button("Play", [&] { display.scenes.go("level"); });
class Menu : public Panel {
public:
    bool pauses;
    bool closable;
    std::function<void()> onCancel; ///< Called on Escape, or B on a pad, after a `closable` menu has closed.

    explicit Menu(World& world, const MenuOptions& options = {});

protected:
    void draw(Skin& skin) override;
    bool obey(Command command) override;
    bool isModal() const override { return true; }
    bool pausesGame() const override { return pauses; }
    /// Whether it darkens what lies beneath.
    virtual bool shades() const { return pauses; }
};

/// An on-screen stick for "left", "right", "up" and "down", and a button for each of some actions. They show while the
/// player uses a touch screen.
class TouchControls : public Panel {
public:
    /// The stick is left out if none of its actions is bound.
    TouchControls(World& world, Actions& actions, const std::vector<std::string>& buttons = {});
};

} // namespace limner::ui
