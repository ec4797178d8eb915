#include <limner/ui/box.hpp>

#include "action_set.hpp"
#include "gui.hpp"
#include "saturated.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner::ui {

template <class T>
T& Box::add() {
    auto made = std::make_unique<T>();
    T& widget = *made;
    widget.gui_ = gui_;
    widget.parent_ = this;
    children_.push_back(std::move(made));
    return widget;
}

Text& Box::label(std::string_view text) {
    Text& made = add<Text>();
    made.text = text;
    return made;
}

Text& Box::title(std::string_view text) {
    Text& made = label(text);
    made.align = Align::Center;
    made.isTitle_ = true;
    return made;
}

Icon& Box::icon(Image image, double iconWidth, double iconHeight) {
    Icon& made = add<Icon>();
    made.image = std::move(image);
    made.width = iconWidth;
    made.height = iconHeight;
    return made;
}

Bar& Box::bar(double value, std::optional<Color> color) {
    Bar& made = add<Bar>();
    made.value = value;
    made.color = color;
    return made;
}

Button& Box::button(std::string_view text, std::function<void()> onPress) {
    auto& made = add<Button>();
    made.text = text;
    made.onPress = std::move(onPress);
    return made;
}

Toggle& Box::toggle(std::string_view text, bool value, std::function<void(bool)> onChange) {
    auto& made = add<Toggle>();
    made.text = text;
    made.value = value;
    made.onChange = std::move(onChange);
    return made;
}

Slider& Box::slider(std::string_view text, double value, std::function<void(double)> onChange) {
    auto& made = add<Slider>();
    made.text = text;
    made.value = value;
    made.onChange = std::move(onChange);
    return made;
}

Choice& Box::choice(std::string_view text, std::vector<std::string> options, int value,
                    std::function<void(int)> onChange) {
    auto& made = add<Choice>();
    made.text = text;
    made.options = std::move(options);
    made.value = value;
    made.onChange = std::move(onChange);
    return made;
}

TextField& Box::textField(std::string_view placeholder, std::function<void(std::string_view)> onSubmit) {
    auto& made = add<TextField>();
    made.placeholder = placeholder;
    made.onSubmit = std::move(onSubmit);
    return made;
}

Binding& Box::binding(Actions& actions, std::string_view action) {
    auto& made = add<Binding>();
    made.text = inWords(action);
    made.actions_ = actions.internals();
    made.action_ = action;
    return made;
}

TouchStick& Box::touchStick(Actions& actions) {
    auto& made = add<TouchStick>();
    made.actions_ = actions.internals();
    return made;
}

TouchButton& Box::touchButton(Actions& actions, std::string_view action) {
    auto& made = add<TouchButton>();
    made.text = inWords(action);
    made.actions_ = actions.internals();
    made.action_ = action;
    return made;
}

Box& Box::column() {
    int depth = 1;
    for (const Box* outer = parent_; outer; outer = outer->parent_) ++depth;
    if (depth < maxDepth) return add<Box>();
    report("a row or a column was put beside its box, and not in it: boxes may lie at most 32 deep");
    return parent_->column();
}

Box& Box::row() {
    Box& made = column();
    made.horizontal = true;
    return made;
}

Box& Box::list(double listHeight) {
    Box& made = column();
    made.height = listHeight;
    return made;
}

Box& Box::spacer() {
    Box& made = column();
    made.grow = true;
    return made;
}

// These two take the widgets out before ending them, since a handler's captures may use this box as they end.
void Box::remove(const Widget& widget) {
    const auto found =
        std::find_if(children_.begin(), children_.end(), [&](const auto& each) { return each.get() == &widget; });
    if (found == children_.end()) return report("remove() did nothing: the widget is not one of this box's own");
    const std::unique_ptr<Widget> removed = std::move(*found);
    children_.erase(found);
}

void Box::clear() {
    const auto removed = std::exchange(children_, {});
    scroll_ = 0;
}

} // namespace limner::ui
