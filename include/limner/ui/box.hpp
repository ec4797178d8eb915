#pragma once

#include <limner/actions.hpp>
#include <limner/ui/widgets.hpp>

namespace limner::ui {

/// Where a widget lies across its row or column.
enum class Placing : std::uint8_t { Stretch, Start, Center, End };

/// A column or a row of widgets. It scrolls if they are taller than it may be. Each of its makers adds a widget at the
/// end, and gives it back for further settings.
class Box : public Widget {
public:
    static constexpr int maxDepth = 32; ///< How deeply boxes may lie in one another.

    bool horizontal = false;
    Placing placing = Placing::Stretch;
    std::optional<double> gap; ///< By default, the theme's.

    Text& label(std::string_view text);
    /// A label in the theme's title font, centred.
    Text& title(std::string_view text);
    Icon& icon(Image image, double iconWidth, double iconHeight);
    Bar& bar(double value = 1, std::optional<Color> color = {});
    Button& button(std::string_view text, std::function<void()> onPress = {});
    Toggle& toggle(std::string_view text, bool value, std::function<void(bool)> onChange = {});
    Slider& slider(std::string_view text, double value, std::function<void(double)> onChange = {});
    Choice& choice(std::string_view text, std::vector<std::string> options, int value,
                   std::function<void(int)> onChange = {});
    TextField& textField(std::string_view placeholder, std::function<void(std::string_view)> onSubmit = {});
    Binding& binding(Actions& actions, std::string_view action);
    TouchStick& touchStick(Actions& actions);
    TouchButton& touchButton(Actions& actions, std::string_view action);
    Box& row();
    Box& column();
    /// A column of that height, which scrolls.
    Box& list(double listHeight);
    /// Empty room, which pushes the rest of a row apart.
    Box& spacer();

    /// Removes one of its own widgets, and ends it. That is safe in the widget's own handler.
    void remove(const Widget& widget);
    void clear();
    std::size_t count() const { return children_.size(); }
    /// Shows its last widget, as a chat should.
    void scrollToEnd();

    /// For the engine's own use.
    const std::vector<std::unique_ptr<Widget>>& internals() const { return children_; }

protected:
    Point measure(Skin& skin, double room) override;
    void place(const Rect& where) override;
    void draw(Skin& skin) override;
    void tick() override;
    bool isFocusable() const override;
    bool takesPointer() const override { return overflows(); }
    bool obey(Command command) override;

    void setPadding(double padding) { padding_ = padding; }

private:
    friend class Gui;

    template <class T>
    T& add();
    Point measureRow(Skin& skin, double room);
    bool overflows() const { return content_.y > bounds_.height + 0.5; }
    /// Returns whether it has moved.
    bool scrollBy(double distance);
    /// Scrolls to show a box that lies inside.
    void reveal(const Rect& wanted);

    std::vector<std::unique_ptr<Widget>> children_;
    Point content_; // with the padding
    double gap_ = 0;
    double padding_ = 0;
    double scroll_ = 0;
};

} // namespace limner::ui
