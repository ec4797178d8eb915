#include "gui.hpp"

#include "saturated.hpp"
#include "world_state.hpp"

#include <algorithm>
#include <cmath>

namespace limner::ui {
namespace {

/// Between a panel and the canvas's edge.
constexpr double margin = 16;

} // namespace

Theme& theme(World& world) {
    return Gui::of(world)->theme;
}

std::shared_ptr<Gui> Gui::of(World& world) {
    std::shared_ptr<Interface>& own = world.internals().interface;
    if (!own) own = std::make_shared<Gui>(world);
    return std::static_pointer_cast<Gui>(own);
}

Gui::Gui(World& world) : world_(world), mouse_(world.mouse.screen) {
    for (std::size_t key = 0; key < keysDown_.size(); ++key) keysDown_[key] = world.keys.held(static_cast<Key>(key));
    for (const Touch& touch : world.touches)
        if (!touch.released) gamesFingers_.push_back(touch.id);
}

void Gui::attach(Panel& panel) {
    panel.scene_ = world_.internals().stack.topNumber();
    raise(panel);
}

void Gui::detach(Panel& panel) {
    std::erase(panels_, &panel);
    panel.focus_ = nullptr;
    if (std::exchange(panel.isAttached_, false)) panel.onDetach();
}

void Gui::raise(Panel& panel) {
    if (!panel.isAttached_) return;
    std::erase(panels_, &panel);
    panels_.push_back(&panel);
}

void Gui::leaveScene(int number) {
    for (Panel* panel : std::vector(panels_))
        if (panel->scene_ == number) detach(*panel);
}

void Gui::forget(const Widget& widget) {
    if (captor_ == &widget) captor_ = nullptr;
    if (hovered_ == &widget) hovered_ = nullptr;
    for (Panel* panel : panels_)
        if (panel->focus_ == &widget) panel->focus_ = nullptr;
    for (Grip& grip : grips_) {
        if (grip.widget == &widget) grip.widget = nullptr;
        if (grip.scroller == &widget) grip.scroller = nullptr;
    }
}

double Gui::scale() const {
    if (theme.scale > 0) return limited(theme.scale, 1 / 64.0, 64);
    const double fit = std::sqrt(world_.width() / 960.0 * world_.height() / 540.0);
    return world_.internals().devices.isHandheld ? fit * 4 / 3 : fit;
}

bool Gui::isShown(const Panel& panel) const {
    const WorldState& state = world_.internals();
    if (panel.hidden || !panel.isAttached_ || (panel.scene_ && panel.scene_ != state.stack.topNumber())) return false;
    return !panel.touchOnly || (state.devices.inUse == Device::Touch && (panel.isModal() || !topMenu()));
}

Panel* Gui::topMenu() const {
    const auto found = std::find_if(panels_.rbegin(), panels_.rend(),
                                    [this](const Panel* panel) { return panel->isModal() && isShown(*panel); });
    return found == panels_.rend() ? nullptr : *found;
}

Panel& Gui::panelOf(const Widget& widget) {
    return widget.parent_ ? panelOf(*widget.parent_) : static_cast<Panel&>(const_cast<Widget&>(widget));
}

bool Gui::isReachable(const Widget& widget) const {
    if (widget.hidden || widget.disabled) return false;
    if (widget.parent_) return isReachable(*widget.parent_);
    const Panel* menu = topMenu();
    return menu ? menu == &widget : isShown(panelOf(widget));
}

bool Gui::isOnline() const {
    const auto& network = world_.internals().network;
    return network && network->tick + 1 >= world_.frameNo();
}

bool Gui::pausesGame() const {
    return !isOnline() && std::any_of(panels_.begin(), panels_.end(),
                                      [this](const Panel* panel) { return panel->pausesGame() && isShown(*panel); });
}

void Gui::closePauseMenus() {
    for (Panel* panel : panels_)
        if (auto* menu = dynamic_cast<Menu*>(panel); menu && menu->pauses && menu->closable) menu->close();
}

void Gui::layOut() {
    Skin skin(*this);
    const Point room = Point{1.0 * world_.width(), 1.0 * world_.height()} * (1 / scale()) - Point{2, 2} * margin;
    for (Panel* panel : panels_) {
        if (!isShown(*panel)) continue;
        const Point wanted = panel->sizeIn(skin, std::max(room.x, 1.0));
        const Point size{panel->grow ? std::max(room.x, 1.0) : wanted.x, std::min(wanted.y, std::max(room.y, 1.0))};
        const int column = static_cast<int>(panel->anchor) % 3;
        const int row = static_cast<int>(panel->anchor) / 3;
        const Point spare = room - size;
        // The offset gives way, so that the panel stays on a small screen.
        panel->place({margin + limited(spare.x * column / 2 + panel->offset.x, -margin, spare.x + margin),
                      margin + limited(spare.y * row / 2 + panel->offset.y, -margin, spare.y + margin), size.x,
                      size.y});
    }
}

void Gui::makeCalls() {
    for (const auto& call : std::exchange(calls_, {}))
        if (call) call();
}

void Gui::dropUnreachable() {
    if (captor_ && !isReachable(*captor_)) captor_ = nullptr;
    if (hovered_ && !isReachable(*hovered_)) hovered_ = nullptr;
    for (Grip& grip : grips_) {
        if (grip.scroller && !isReachable(*grip.scroller)) grip.scroller = nullptr;
        if (grip.widget && !isReachable(*grip.widget))
            std::exchange(grip.widget, nullptr)->follow({Gesture::Phase::Cancel, grip.last});
    }
}

void Gui::update() {
    handling_.clear();
    std::swap(handling_, events_); // a handler may post more
    dropUnreachable();
    handOver();
    for (std::size_t i = 0; i < handling_.size(); ++i) {
        const InputEvent input = handling_[i];
        if (!take(input)) world_.internals().input.post(input);
        if (calls_.empty()) continue;
        makeCalls();
        dropUnreachable();
        layOut();
    }
    repeatPad();
    for (Panel* panel : panels_)
        if (isShown(*panel)) panel->tick();
    makeCalls();
    handOver();
}

void Gui::draw(Canvas& canvas) {
    for (Panel* panel : panels_) panel->prepare();
    dropUnreachable();
    layOut();
    if (Panel* menu = topMenu()) focusOf(*menu);
    world_.internals().requests.textField.reset(); // until a field that is being typed in draws itself

    Skin skin(*this, canvas);
    for (const bool modal : {false, true}) { // menus lie over all other panels
        for (Panel* panel : panels_) {
            if (panel->isModal() != modal) continue;
            panel->fade_ = isShown(*panel) ? std::min(panel->fade_ + world_.deltaTime() / 0.1, 1.0) : 0;
            if (!isShown(*panel)) continue;
            static_cast<CanvasState&>(canvas) = {};
            canvas.scale(scale(), scale());
            canvas.alpha = modal ? panel->fade_ : 1;
            skin.draw(*panel);
        }
    }
}

} // namespace limner::ui
