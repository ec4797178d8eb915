// Widget, and those of its kinds that only show something.

#include "gui.hpp"
#include "saturated.hpp"
#include "text_box.hpp"

#include <limner/world.hpp>

namespace limner::ui {

Widget::~Widget() {
    if (Gui* own = gui()) own->forget(*this);
}

Rect Widget::box() const {
    const double scale = gui() ? gui()->scale() : 0;
    return {bounds_.x * scale, bounds_.y * scale, bounds_.width * scale, bounds_.height * scale};
}

void Widget::focus() {
    if (gui()) gui()->focus(*this);
}

bool Widget::focused() const {
    const Panel* menu = gui() ? gui()->topMenu() : nullptr;
    return menu && menu->focus_ == this;
}

Point Widget::sizeIn(Skin& skin, double room) {
    constexpr double longest = 1e6;
    const double ownWidth = limited(width, 0, room);
    const Point natural = measure(skin, ownWidth > 0 ? ownWidth : room);
    return size_ = {ownWidth > 0 ? ownWidth : limited(natural.x, 0, room),
                    limited(height > 0 ? height : natural.y, 0, longest)};
}

bool Widget::reaches(Point point) const {
    return bounds_.x <= point.x && point.x < bounds_.right() && bounds_.y <= point.y && point.y < bounds_.bottom();
}

bool Widget::obey(Command /*command*/) {
    return false;
}

void Widget::follow(const Gesture& gesture) {
    if (gesture.phase == Gesture::Phase::Release && reaches(gesture.at)) obey(Command::Accept);
}

bool Widget::intercept(const InputEvent& /*input*/) {
    return false;
}

TextStyle Text::styleIn(const Skin& skin) const {
    TextStyle style{.font = font.value_or(isTitle_ ? skin.theme().titleFont : skin.theme().font),
                    .align = align,
                    .baseline = Baseline::Top};
    style.wrapWidth = room_;
    style.markup = markup;
    style.reveal = reveal_;
    // So that it can be read over any game.
    style.shadow = skin.theme().panel.withAlpha(0.7);
    style.shadowOffset = {0, style.font.size / 14};
    return style;
}

Point Text::measure(Skin& skin, double room) {
    room_ = std::max(room, 1.0);
    const TextBox measured = skin.measure(text, styleIn(skin));
    characters_ = measured.characters;
    return {measured.width, measured.box.height * (isTitle_ ? 1.3 : 1)};
}

void Text::draw(Skin& skin) {
    const TextStyle style = styleIn(skin);
    const Rect own = skin.measure(text, style).box;
    skin.canvas().drawText(text, anchorIn(bounds(), align), bounds().center().y - own.center().y,
                           color.value_or(skin.theme().text), style);
}

Point Icon::measure(Skin& skin, double /*room*/) {
    return Point{1, 1} * skin.theme().controlHeight;
}

void Icon::draw(Skin& skin) {
    skin.canvas().drawImage(image, bounds());
}

Point Bar::measure(Skin& /*skin*/, double /*room*/) {
    return {180, 16};
}

void Bar::tick() {
    trail_ = std::max(trail_ - gui()->world().deltaTime() / 2, limited(value, 0, 1));
}

void Bar::draw(Skin& skin) {
    const double thickness = height > 0 ? bounds().height : std::min(bounds().height, 16.0);
    const Rect whole = shrunk(bounds(), 0, (bounds().height - thickness) / 2);
    const Rect inner = shrunk(whole, 2, 2);
    const auto fill = [&](double share, Color with) {
        skin.fillRound({inner.x, inner.y, inner.width * share, inner.height}, skin.theme().radius - 2, with);
    };
    skin.fillRound(whole, skin.theme().radius, skin.theme().control);
    if (trail_ > value) fill(trail_, skin.theme().text);
    fill(limited(value, 0, 1), color.value_or(skin.theme().accent));
}

} // namespace limner::ui
