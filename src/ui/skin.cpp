#include "skin.hpp"

#include "gui.hpp"
#include "text_box.hpp"
#include "world_state.hpp"

#include <algorithm>

namespace limner::ui {

Skin::Skin(Gui& gui) : gui_(gui), theme_(gui.theme) {}

Skin::Skin(Gui& gui, Canvas& canvas) : gui_(gui), theme_(gui.theme), canvas_(&canvas) {}

TextBox Skin::measure(std::string_view text, const TextStyle& style) const {
    return measureText(gui_.world().internals().media, text, style);
}

double Skin::widthOf(std::string_view text) const {
    return measure(text, {.font = theme_.font}).width;
}

Point Skin::rowSize(std::string_view label, double rest) const {
    return {widthOf(label) + rest + 3 * inset, theme_.controlHeight};
}

void Skin::draw(Widget& widget) {
    const double step = gui_.world().deltaTime() / 0.08;
    widget.glow_ = std::clamp(widget.glow_ + (gui_.isLit(widget) ? step : -step), 0.0, 1.0);
    const double alpha = canvas_->alpha;
    if (widget.disabled) canvas_->alpha *= 0.4;
    widget.draw(*this);
    canvas_->alpha = alpha;
}

void Skin::fillRound(const Rect& box, double radius, Color color) const {
    canvas_->fillRoundRect(box.x, box.y, box.width, box.height, radius, color);
}

void Skin::drawFace(const Widget& widget) const {
    const Rect box = gui_.isPressed(widget) ? shrunk(widget.bounds_, 1.5, 1.5) : widget.bounds_;
    if (theme_.controlImage)
        return canvas_->drawImage(theme_.controlImage, box, Color(190, 190, 190).mix(Color::white(), widget.glow_));
    constexpr double ring = 2;
    const Color face = theme_.control.mix(theme_.text, 0.08 * widget.glow_);
    if (widget.glow_ == 0) return fillRound(box, theme_.radius, face);
    fillRound(box, theme_.radius, face.mix(theme_.accent, widget.glow_));
    fillRound(shrunk(box, ring, ring), theme_.radius - ring, face);
}

void Skin::drawFrame(const Rect& box) const {
    if (theme_.panelImage) return canvas_->drawImage(theme_.panelImage, box);
    const double radius = theme_.radius * 1.5;
    fillRound(shrunk(box, -1.5, -1.5), radius > 0 ? radius + 1.5 : 0, theme_.control);
    fillRound(box, radius, theme_.panel);
}

void Skin::drawLabel(std::string_view text, const Rect& box, Align align, Color color) const {
    canvas_->drawText(text, anchorIn(box, align), box.center().y, color,
                      {.font = theme_.font, .align = align, .baseline = Baseline::Middle});
}

void Skin::drawRow(const Widget& widget, std::string_view label) const {
    drawFace(widget);
    drawLabel(label, shrunk(widget.bounds_, inset, 0), Align::Left, theme_.text);
}

void Skin::drawArrow(Point center, Point towards, Color color) const {
    const Point side{-towards.y, towards.x};
    canvas_->fillPolygon({center + towards * 5, center - towards * 4 + side * 7, center - towards * 4 - side * 7},
                         color);
}

} // namespace limner::ui
