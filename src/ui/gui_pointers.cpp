// How a Gui works by the mouse and fingers.

#include "gui.hpp"
#include "world_state.hpp"

#include <algorithm>
#include <cmath>

namespace limner::ui {
namespace {

/// How far a press may move and still be a click.
constexpr double slop = 10;

} // namespace

Widget* Gui::widgetAt(Widget& within, Point at) {
    if (within.hidden || within.disabled) return nullptr;
    if (const auto* box = dynamic_cast<const Box*>(&within); box && (!box->overflows() || box->reaches(at))) {
        for (auto child = box->children_.rbegin(); child != box->children_.rend(); ++child)
            if (Widget* found = widgetAt(**child, at)) return found;
    }
    return within.takesPointer() && within.reaches(at) ? &within : nullptr;
}

Gui::Hit Gui::hitAt(Point at) const {
    if (Panel* menu = topMenu()) {
        Widget* found = widgetAt(*menu, at);
        return {true, found ? found : menu};
    }
    for (auto panel = panels_.rbegin(); panel != panels_.rend(); ++panel)
        if (Widget* found = isShown(**panel) ? widgetAt(**panel, at) : nullptr) return {true, found};
    return {};
}

Box* Gui::scrollerOf(Widget* widget) {
    for (; widget; widget = widget->parent_)
        if (auto* box = dynamic_cast<Box*>(widget); box && box->overflows()) return box;
    return nullptr;
}

bool Gui::covers(Point screen) const {
    return hitAt(screen * (1 / scale())).isTaken;
}

bool Gui::isPressed(const Widget& widget) const {
    return std::any_of(grips_.begin(), grips_.end(), [&](const Grip& grip) { return grip.widget == &widget; });
}

bool Gui::takePointer(const InputEvent& input) {
    const Point atMouse = mouse_ * (1 / scale());
    if (const auto* move = std::get_if<event::MouseMove>(&input)) {
        if (std::exchange(mouse_, move->at) == move->at) return false;
        const Point at = mouse_ * (1 / scale());
        const auto grip = std::find_if(grips_.begin(), grips_.end(), [](const Grip& each) { return !each.finger; });
        if (grip != grips_.end()) drag(*grip, at);
        if (grip != grips_.end() || captor_) return false;
        hovered_ = hitAt(at).widget;
        // It moves the focus without scrolling, or a list would run away under a still mouse.
        if (Panel* menu = topMenu(); menu && hovered_ && !dynamic_cast<Box*>(hovered_) && hovered_->isFocusable())
            if (std::exchange(menu->focus_, hovered_) != hovered_) later(theme.onMove);
        return false;
    }
    if (const auto* touch = std::get_if<event::TouchChange>(&input))
        return takePress(touch->id, touch->at, touch->down);
    if (const auto* change = std::get_if<event::MouseChange>(&input)) {
        if (change->down && captor_ && captor_->intercept(input)) return true;
        const bool isTaken =
            change->button == MouseButton::Left ? takePress({}, mouse_, change->down) : hitAt(atMouse).isTaken;
        return isTaken && change->down;
    }
    const auto* wheel = std::get_if<event::Wheel>(&input);
    if (!wheel) return false;
    if (captor_ && captor_->intercept(input)) return true;
    const Hit hit = hitAt(atMouse);
    if (Box* scroller = scrollerOf(hit.widget)) scroller->scrollBy(-wheel->notches * theme.controlHeight);
    return hit.isTaken;
}

bool Gui::takePress(std::optional<std::int64_t> finger, Point screen, bool down) {
    const Point at = screen * (1 / scale());
    const auto grip =
        std::find_if(grips_.begin(), grips_.end(), [&](const Grip& each) { return each.finger == finger; });
    if (grip != grips_.end()) {
        drag(*grip, at);
        if (down) return true;
        Widget* widget = grip->widget;
        grips_.erase(grip);
        const bool isLeaving = world_.internals().stack.hasRequest();
        if (widget) widget->follow({isLeaving ? Gesture::Phase::Cancel : Gesture::Phase::Release, at});
        return true;
    }

    // A finger that began on the game stays the game's.
    const auto known = std::find(gamesFingers_.begin(), gamesFingers_.end(), finger);
    if (known != gamesFingers_.end() && !down)
        gamesFingers_.erase(known);
    else if (known == gamesFingers_.end() && down)
        return beginPress(finger, at);
    return false;
}

bool Gui::beginPress(std::optional<std::int64_t> finger, Point at) {
    layOut(); // a first touch has only just made the on-screen controls show
    const Hit hit = hitAt(at);
    takesTyped_ = false;
    if (captor_ != hit.widget) captor_ = nullptr;
    if (!hit.isTaken) {
        if (finger) gamesFingers_.push_back(*finger);
        return false;
    }
    grips_.push_back({finger, hit.widget, scrollerOf(hit.widget), at, at});
    if (hit.widget->isFocusable() && !dynamic_cast<Box*>(hit.widget)) panelOf(*hit.widget).focus_ = hit.widget;
    hit.widget->follow({Gesture::Phase::Press, at});
    return true;
}

void Gui::drag(Grip& grip, Point at) {
    const Point moved = at - grip.start;
    if (!grip.isDecided && (std::abs(moved.x) > slop || std::abs(moved.y) > slop)) {
        grip.isDecided = true;
        if (std::abs(moved.x) > std::abs(moved.y)) grip.scroller = nullptr;
        if (grip.scroller && grip.widget) std::exchange(grip.widget, nullptr)->follow({Gesture::Phase::Cancel, at});
    }
    // In a list, a widget is not dragged until the press is known not to be a scroll.
    if (grip.isDecided && grip.scroller) grip.scroller->scrollBy(grip.last.y - at.y);
    if (grip.widget && !grip.scroller && at != grip.last) grip.widget->follow({Gesture::Phase::Drag, at});
    grip.last = at;
}

} // namespace limner::ui
