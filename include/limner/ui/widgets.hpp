#pragma once

#include <limner/color.hpp>
#include <limner/font.hpp>
#include <limner/geometry.hpp>
#include <limner/image.hpp>
#include <limner/input_event.hpp>

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace limner {
class ActionSet;
}

namespace limner::ui {

class Box;
class Gui;
class Skin;
struct Gesture;
/// For the engine's own use.
enum class Command : std::uint8_t;

/// A part of a menu or a HUD. A Box makes it and owns it, and its fields may be written at any time. Handlers are
/// called only for what the player does.
class Widget {
public:
    bool hidden = false;   ///< A hidden widget takes no room.
    bool disabled = false; ///< A disabled one is dim, and takes no input.
    double width = 0;      ///< Its size in the theme's units. 0 suits its contents.
    double height = 0;
    bool grow = false; ///< Whether it takes a share of its row's spare width. A panel then spans the canvas.

    Widget() = default;
    Widget(const Widget&) = delete;
    Widget& operator=(const Widget&) = delete;
    virtual ~Widget();

    /// Where the last tick put it, on the canvas.
    Rect box() const;
    /// Makes it the one that the keyboard and pads act on.
    void focus();
    bool focused() const;

protected:
    /// Its size, if it may be so wide.
    virtual Point measure(Skin& skin, double room) = 0;
    virtual void place(const Rect& where) { bounds_ = where; }
    virtual void draw(Skin& skin) = 0;
    virtual void tick() {}

    virtual bool isFocusable() const { return false; }
    virtual bool takesPointer() const { return isFocusable(); }
    virtual bool reaches(Point point) const;
    /// Returns whether it has used the command.
    virtual bool obey(Command command);
    /// By default, a click is the command Accept.
    virtual void follow(const Gesture& gesture);
    /// Is given all input while it is the one that Gui::capture() named. Returns whether it has used it.
    virtual bool intercept(const InputEvent& input);

    /// Null once its world has ended.
    Gui* gui() const { return gui_.lock().get(); }
    const Rect& bounds() const { return bounds_; }

private:
    friend class Box;
    friend class Gui;
    friend class Panel;
    friend class Skin;

    /// measure(), with its own `width` and `height` in place of the result's.
    Point sizeIn(Skin& skin, double room);

    std::weak_ptr<Gui> gui_;
    Box* parent_ = nullptr;
    Point size_;
    Rect bounds_;
    double glow_ = 0; // from 0 to 1, as the focus comes and goes
};

/// Words, which wrap to fit.
class Text : public Widget {
public:
    std::string text;
    Align align = Align::Left;
    std::optional<Font> font;   ///< By default, the theme's.
    std::optional<Color> color; ///< By default, the theme's.
    bool markup = false;        ///< Whether tags such as [b] are read. Leave it off for a player's own text.

private:
    friend class Box;
    friend class DialogueBox;
    Point measure(Skin& skin, double room) override;
    void draw(Skin& skin) override;
    TextStyle styleIn(const Skin& skin) const;

    double room_ = 0;
    double reveal_ = std::numeric_limits<double>::infinity();
    int characters_ = 0;
    bool isTitle_ = false;
    std::shared_ptr<bool> lifetime_; // for a dialogue box, which the game may clear
};

/// An image, of the widget's own `width` and `height`.
class Icon : public Widget {
public:
    Image image;

private:
    Point measure(Skin& skin, double room) override;
    void draw(Skin& skin) override;
};

/// A gauge, as for health.
class Bar : public Widget {
public:
    double value = 1;           ///< How full it is, from 0 to 1. A loss drains away behind it.
    std::optional<Color> color; ///< By default, the theme's accent.

private:
    Point measure(Skin& skin, double room) override;
    void draw(Skin& skin) override;
    void tick() override;

    double trail_ = 0;
};

class Button : public Widget {
public:
    std::string text;
    std::function<void()> onPress;

private:
    Point measure(Skin& skin, double room) override;
    void draw(Skin& skin) override;
    bool isFocusable() const override { return true; }
    bool obey(Command command) override;
};

/// A switch that is on or off.
class Toggle : public Widget {
public:
    std::string text;
    bool value = false;
    std::function<void(bool)> onChange;

private:
    Point measure(Skin& skin, double room) override;
    void draw(Skin& skin) override;
    void tick() override;
    bool isFocusable() const override { return true; }
    bool obey(Command command) override;

    std::optional<double> knob_; // from 0 to 1
};

class Slider : public Widget {
public:
    std::string text;
    double value = 0;
    double min = 0;
    double max = 1;
    double step = 0; ///< What the value is a multiple of, from `min`. 0 makes twenty steps.
    std::function<void(double)> onChange;

private:
    Point measure(Skin& skin, double room) override;
    void draw(Skin& skin) override;
    bool isFocusable() const override { return true; }
    bool obey(Command command) override;
    void follow(const Gesture& gesture) override;
    Rect track() const;
    double stepCount() const;
    /// How far along the value is, from 0 to 1.
    double share() const;
    void slideTo(double steps);

    bool isGrabbed_ = false;
};

/// One of several options.
class Choice : public Widget {
public:
    std::string text;
    std::vector<std::string> options;
    int value = 0; ///< The index of the chosen one.
    std::function<void(int)> onChange;

private:
    Point measure(Skin& skin, double room) override;
    void draw(Skin& skin) override;
    bool isFocusable() const override { return true; }
    bool obey(Command command) override;
    void follow(const Gesture& gesture) override;

    double optionWidth_ = 0;
};

/// One line that the player types in, with the clipboard, input methods and a phone's keyboard. On a pad, up and down
/// choose each letter.
class TextField : public Widget {
public:
    std::string text;
    std::string placeholder; ///< Shown while it is empty.
    int maxLength = 200;     ///< In characters.
    std::function<void(std::string_view)> onChange;
    std::function<void(std::string_view)> onSubmit; ///< Called on Enter, which also ends the typing.

    /// Starts the typing, as a press on it does.
    void edit();
    bool editing() const;

private:
    Point measure(Skin& skin, double room) override;
    void draw(Skin& skin) override;
    bool isFocusable() const override { return true; }
    bool obey(Command command) override;
    void follow(const Gesture& gesture) override;
    bool intercept(const InputEvent& input) override;

    void press(Key key);
    void spell(Command command);
    void type(char byte);
    /// Puts text in place of the selection.
    void replace(std::string_view with);
    void moveCaret(std::size_t to, bool selects);
    /// The game may have written `text`.
    void mendSelection();
    void submit();

    std::size_t caret_ = 0; // in bytes
    std::size_t anchor_ = 0;
    std::string partial_; // a character's first bytes
    int refused_ = 0;     // code points past `maxLength`, which an input method may yet take back
    double scroll_ = 0;
    int blink_ = 0;
};

/// Shows an action's control, and lets the player choose another.
class Binding : public Widget {
public:
    std::string text;

private:
    friend class Box;
    Point measure(Skin& skin, double room) override;
    void draw(Skin& skin) override;
    void tick() override;
    bool isFocusable() const override { return true; }
    bool obey(Command command) override;
    bool intercept(const InputEvent& input) override;

    std::shared_ptr<ActionSet> actions_;
    std::string action_;
    int ticksLeft_ = 0;
};

/// An on-screen stick, which holds four actions.
class TouchStick : public Widget {
public:
    std::string left = "left";
    std::string right = "right";
    std::string up = "up";
    std::string down = "down";

    ~TouchStick() override;

private:
    friend class Box;
    Point measure(Skin& skin, double room) override;
    void draw(Skin& skin) override;
    bool takesPointer() const override { return true; }
    bool reaches(Point point) const override;
    void follow(const Gesture& gesture) override;

    std::shared_ptr<ActionSet> actions_;
    Point tilt_;
};

/// An on-screen button, which holds an action.
class TouchButton : public Widget {
public:
    std::string text;

    ~TouchButton() override;

private:
    friend class Box;
    Point measure(Skin& skin, double room) override;
    void draw(Skin& skin) override;
    bool takesPointer() const override { return true; }
    void follow(const Gesture& gesture) override;

    std::shared_ptr<ActionSet> actions_;
    std::string action_;
};

} // namespace limner::ui
