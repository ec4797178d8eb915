#pragma once

#include <limner/canvas.hpp>
#include <limner/ui/theme.hpp>
#include <limner/ui/widgets.hpp>

#include <string_view>

namespace limner {
struct TextBox;
}

namespace limner::ui {

/// Measures and draws the parts that widgets are made of, as the theme has them. Lengths are in its units.
class Skin {
public:
    /// Between a control's edge and its contents.
    static constexpr double inset = 14;

    /// One that only measures.
    explicit Skin(Gui& gui);
    Skin(Gui& gui, Canvas& canvas);

    const Theme& theme() const { return theme_; }
    Canvas& canvas() const { return *canvas_; }

    TextBox measure(std::string_view text, const TextStyle& style) const;
    double widthOf(std::string_view text) const;
    /// The size of a control with a label on the left, and something of that width on the right.
    Point rowSize(std::string_view label, double rest) const;

    /// Draws a widget, dimly if it is disabled.
    void draw(Widget& widget);
    /// The box behind a control, which lights up with the focus.
    void drawFace(const Widget& widget) const;
    void drawFrame(const Rect& box) const;
    /// A line of text, in the middle of a box's height.
    void drawLabel(std::string_view text, const Rect& box, Align align, Color color) const;
    /// The face, with a label on its left.
    void drawRow(const Widget& widget, std::string_view label) const;
    /// An arrowhead that points along a unit vector.
    void drawArrow(Point center, Point towards, Color color) const;
    void fillRound(const Rect& box, double radius, Color color) const;

    /// The colour of a control's text, and of its moving part.
    Color inkOf(const Widget& widget) const { return theme_.text.mix(theme_.accent, widget.glow_); }
    /// The colour of a groove in a control.
    Color groove() const { return theme_.panel.withAlpha(0.8); }

private:
    Gui& gui_;
    const Theme& theme_;
    Canvas* canvas_ = nullptr;
};

/// Where text of that alignment is anchored in a box.
inline double anchorIn(const Rect& box, Align align) {
    if (align == Align::Left) return box.x;
    return align == Align::Center ? box.center().x : box.right();
}

inline Rect shrunk(const Rect& box, double across, double down) {
    return {box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down};
}

} // namespace limner::ui
