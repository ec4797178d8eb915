// How a Gui shares out input, and works by the keyboard and pads.

#include "gui.hpp"
#include "world_state.hpp"

#include <algorithm>
#include <cmath>

namespace limner::ui {
namespace {

std::optional<Command> commandOf(Key key, Key place) {
    if (key == Key::Up || place == Key::W) return Command::Up;
    if (key == Key::Down || place == Key::S) return Command::Down;
    if (key == Key::Left || place == Key::A) return Command::Left;
    if (key == Key::Right || place == Key::D) return Command::Right;
    if (key == Key::Enter || key == Key::Space) return Command::Accept;
    return key == Key::Escape ? std::optional(Command::Cancel) : std::nullopt;
}

std::optional<Command> commandOf(PadButton button) {
    switch (button) {
    case PadButton::Up: return Command::Up;
    case PadButton::Down: return Command::Down;
    case PadButton::Left: return Command::Left;
    case PadButton::Right: return Command::Right;
    case PadButton::A: return Command::Accept;
    case PadButton::B:
    case PadButton::Start: return Command::Cancel;
    default: return std::nullopt;
    }
}

bool isDirection(std::optional<Command> command) {
    return command && *command < Command::Accept;
}

} // namespace

void Gui::resetInput() {
    events_.clear();
    sticks_ = {};
    axes_ = {};
    releaseAll();
}

void Gui::releaseAll() {
    keysDown_ = keysTaken_ = {};
    padHeld_.reset();
    gamesFingers_.clear();
    for (const Grip& grip : std::exchange(grips_, {}))
        if (grip.widget) grip.widget->follow({Gesture::Phase::Cancel, grip.last});
}

bool Gui::take(const InputEvent& input) {
    isRepeat_ = false;
    if (std::holds_alternative<event::FocusLost>(input)) {
        releaseAll();
        if (!topMenu()) offerToClosedPanels(input);
        return false;
    }
    if (const auto* key = std::get_if<event::KeyChange>(&input)) return takeKey(*key);
    if (std::holds_alternative<event::Typed>(input))
        return takesTyped_ || (captor_ && captor_->intercept(input)) || topMenu();
    if (std::holds_alternative<event::PadChange>(input) || std::holds_alternative<event::PadMove>(input))
        return takePad(input);
    if (const auto* plug = std::get_if<event::PadPlug>(&input); plug && isPadIndex(plug->pad)) {
        padHeld_.reset();
        axes_[plug->pad] = {};
    }
    return takePointer(input);
}

bool Gui::offerToClosedPanels(const InputEvent& input) {
    const std::optional<int> scene = world_.internals().stack.topNumber();
    const std::vector<Panel*> all = panels_; // one that opens is raised
    return std::any_of(all.rbegin(), all.rend(), [&](Panel* panel) {
        return !panel->disabled && (!panel->scene_ || panel->scene_ == scene) && panel->overhear(input);
    });
}

// A release always goes on to the game, which ignores it unless it saw the press.
bool Gui::takeKey(const event::KeyChange& change) {
    const auto index = static_cast<std::size_t>(change.key);
    const bool isRepeat = isRepeat_ = change.down && keysDown_[index];
    keysDown_[index] = change.down;
    takesTyped_ = false;
    keysTaken_[index] = keysTaken_[index] && change.down;
    if (!change.down) return false;
    // A key that the game was given stays the game's, so running into a menu does not scroll it.
    if (isRepeat && !keysTaken_[index]) return takesTyped_ = captor_ || topMenu();

    if (captor_ && captor_->intercept(change)) return keysTaken_[index] = true;
    Panel* menu = topMenu();
    const auto meaning = commandOf(change.key, world_.internals().devices.placeOf(change.key));
    if (menu && change.key == Key::Tab) tab(*menu, isDown(Key::Shift));
    if (menu && meaning && (!isRepeat || isDirection(meaning))) command(*menu, *meaning);
    return takesTyped_ = keysTaken_[index] = menu || isRepeat || offerToClosedPanels(change);
}

std::optional<Command> Gui::padCommand(const InputEvent& input) {
    std::optional<Command> pressed;
    std::optional<Command> lifted;
    if (const auto* change = std::get_if<event::PadChange>(&input))
        (change->down ? pressed : lifted) = commandOf(change->button);
    const auto* move = std::get_if<event::PadMove>(&input);
    if (move && isPadIndex(move->pad) && move->axis <= PadAxis::LeftY) {
        const bool isVertical = move->axis == PadAxis::LeftY;
        const auto way = [isVertical](int sign) {
            if (isVertical) return sign < 0 ? Command::Up : Command::Down;
            return sign < 0 ? Command::Left : Command::Right;
        };
        int& pushed = sticks_[move->pad][isVertical ? 1 : 0];
        if (pushed != 0 && move->value * pushed < 0.4) lifted = way(std::exchange(pushed, 0));
        if (pushed == 0 && std::abs(move->value) > 0.6) pressed = way(pushed = move->value < 0 ? -1 : 1);
    }
    if (lifted == padHeld_) padHeld_.reset();
    return pressed;
}

bool Gui::takePad(const InputEvent& input) {
    const auto* change = std::get_if<event::PadChange>(&input);
    const auto* move = std::get_if<event::PadMove>(&input);
    if (move && isPadIndex(move->pad) && move->axis <= PadAxis::RightTrigger)
        axes_[move->pad][static_cast<std::size_t>(move->axis)] = move->value;
    const bool isPress = change && change->down;
    const bool isTaken = isPress || (move && takesAxes_);
    const std::optional<Command> meaning = padCommand(input);
    if (captor_ && captor_->intercept(input)) return isTaken;
    Panel* menu = topMenu();
    if (!menu && !captor_) return isPress && offerToClosedPanels(input);
    if (!meaning) return isTaken;

    padHeld_ = isDirection(meaning) ? meaning : std::nullopt;
    padHeldFor_ = 0;
    captor_ ? void(captor_->obey(*meaning)) : command(*menu, *meaning);
    return isTaken;
}

void Gui::handOver() {
    WorldState& state = world_.internals();
    const bool hasInput = captor_ || topMenu();
    // A paused game may see the sticks, so that one which is held through the pause is no new press.
    if (const bool takes = hasInput && !pausesGame(); std::exchange(takesAxes_, takes) != takes)
        for (int pad = 0; pad < maxGamepads; ++pad)
            for (std::size_t axis = 0; axis < axes_[pad].size(); ++axis)
                if (const double value = axes_[pad][axis]; value != 0)
                    state.input.post(event::PadMove{pad, static_cast<PadAxis>(axis), takes ? 0 : value});

    // A player gets ready to run before closing the menu.
    if (hasInput || keysTaken_.none()) return;
    for (std::size_t index = 0; index < keysTaken_.size(); ++index) {
        const auto key = static_cast<Key>(index);
        if (!keysTaken_[index] || !isDirection(commandOf(key, state.devices.placeOf(key)))) continue;
        keysTaken_[index] = false;
        state.input.post(event::KeyChange{key, true});
    }
}

void Gui::repeatPad() {
    Panel* menu = topMenu();
    if (!menu && !captor_) padHeld_.reset();
    if (!padHeld_ || !repeatsAfter(padHeldFor_++, world_.internals().tickRate)) return;
    if (captor_)
        captor_->obey(*padHeld_);
    else if (menu)
        command(*menu, *padHeld_);
}

void Gui::command(Panel& menu, Command what) {
    if (world_.internals().stack.hasRequest()) return; // the menu is on its way out, and must not act twice
    Widget* from = focusOf(menu);
    if (from && from->obey(what)) return;
    if (from && isDirection(what)) return moveFocus(menu, neighbourOf(*from, what));
    if (from != &menu) menu.obey(what);
}

void Gui::listFocusable(Widget& widget) {
    if (widget.hidden || widget.disabled) return;
    const std::size_t before = focusable_.size();
    if (const auto* box = dynamic_cast<const Box*>(&widget))
        for (const auto& child : box->children_) listFocusable(*child);
    if (focusable_.size() == before && widget.isFocusable()) focusable_.push_back(&widget);
}

Widget* Gui::focusOf(Panel& menu) {
    focusable_.clear();
    listFocusable(menu);
    if (std::find(focusable_.begin(), focusable_.end(), menu.focus_) != focusable_.end()) return menu.focus_;
    menu.focus_ = nullptr;
    if (!focusable_.empty()) focus(*focusable_.front());
    return menu.focus_;
}

/// The nearest widget that way, preferring those in line. Past the top or the bottom it is the farthest the other way.
Widget* Gui::neighbourOf(const Widget& from, Command direction) const {
    const bool isVertical = direction <= Command::Down;
    const double sign = direction == Command::Up || direction == Command::Left ? -1 : 1;
    const auto turned = [&](const Rect& r) { return isVertical ? Rect{r.y, r.x, r.height, r.width} : r; };
    const Rect own = turned(from.bounds_);
    // Those of one list come before what lies beyond it, even while they are scrolled out of view.
    constexpr double outsideList = 1e7;
    constexpr double wrapping = 1e9;
    const Box* list = scrollerOf(from.parent_);

    Widget* best = nullptr;
    double least = Aabb::infinity;
    for (Widget* each : focusable_) {
        const Rect other = turned(each->bounds_);
        const double along = (other.center().x - own.center().x) * sign;
        const double aside = std::max({other.y - own.bottom(), own.y - other.bottom(), 0.0});
        if (std::abs(along) < 1 || (!isVertical && (along < 0 || aside > 0))) continue;
        const double cost = along < 0 ? wrapping + along + aside / 16
                                      : along + 4 * aside + (scrollerOf(each->parent_) == list ? 0 : outsideList);
        if (cost >= least) continue;
        best = each;
        least = cost;
    }
    return best;
}

void Gui::tab(Panel& menu, bool backwards) {
    const Widget* from = focusOf(menu);
    if (!from) return;
    const std::size_t count = focusable_.size();
    const std::size_t at = std::find(focusable_.begin(), focusable_.end(), from) - focusable_.begin();
    moveFocus(menu, focusable_[(at + (backwards ? count - 1 : 1)) % count]);
}

void Gui::moveFocus(Panel& menu, Widget* to) {
    if (!to || to == menu.focus_) return;
    focus(*to);
    later(theme.onMove);
}

void Gui::focus(Widget& widget) {
    Panel& panel = panelOf(widget);
    if (!panel.isAttached_) return;
    panel.focus_ = &widget;
    for (Box* box = widget.parent_; box; box = box->parent_) {
        layOut();
        box->reveal(widget.bounds_);
    }
    layOut();
}

bool Gui::isLit(const Widget& widget) const {
    if (&widget == captor_ || isPressed(widget)) return true;
    if (world_.device() == Device::Touch) return false;
    const Panel* menu = topMenu();
    return &widget == (menu ? menu->focus_ : hovered_);
}

} // namespace limner::ui
