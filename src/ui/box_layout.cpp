// How a Box lays out, scrolls and draws its widgets.

#include "gui.hpp"
#include "saturated.hpp"

#include <algorithm>

namespace limner::ui {
namespace {

/// Where a widget starts and how long it is, across its row or column.
std::pair<double, double> across(Placing placing, double room, double own, bool isFixed) {
    if (placing == Placing::Stretch && !isFixed) return {0, room};
    if (placing == Placing::Start) return {0, own};
    return {placing == Placing::End ? room - own : (room - own) / 2, own};
}

} // namespace

Point Box::measure(Skin& skin, double room) {
    gap_ = limited(gap.value_or(skin.theme().gap), 0, 1e4);
    const double inner = std::max(room - 2 * padding_, 0.0);
    Point size{0, -gap_};
    if (horizontal) {
        size = measureRow(skin, inner);
    } else {
        for (const auto& child : children_) {
            if (child->hidden) continue;
            const Point own = child->sizeIn(skin, inner);
            size = {std::max(size.x, own.x), size.y + gap_ + own.y};
        }
    }
    return content_ = Point{std::max(size.x, 0.0), std::max(size.y, 0.0)} + Point{2, 2} * padding_;
}

/// Those that grow are measured last, in equal shares of what is left.
Point Box::measureRow(Skin& skin, double room) {
    Point size{-gap_, 0};
    int growing = 0;
    for (const auto& child : children_) {
        if (child->hidden) continue;
        size.x += gap_;
        growing += child->grow ? 1 : 0;
    }
    for (const bool grows : {false, true}) {
        const double share = grows && growing > 0 ? (room - size.x) / growing : room;
        for (const auto& child : children_) {
            if (child->hidden || child->grow != grows) continue;
            const Point own = child->sizeIn(skin, std::max(std::min(share, room - size.x), 0.0));
            size = {size.x + own.x, std::max(size.y, own.y)};
        }
    }
    return size;
}

void Box::place(const Rect& where) {
    bounds_ = where;
    scrollBy(0);
    const Rect inner = shrunk(where, padding_, padding_);
    const auto grows = [](const auto& child) { return child->grow && !child->hidden; };
    const auto growing = static_cast<double>(std::count_if(children_.begin(), children_.end(), grows));
    double share = where.width - content_.x;
    for (const auto& child : children_) share += grows(child) ? child->size_.x : 0;

    Point at{inner.x, inner.y - scroll_};
    for (const auto& child : children_) {
        if (child->hidden) continue;
        const Point own = child->size_;
        if (horizontal) {
            const auto [offset, length] = across(placing, content_.y - 2 * padding_, own.y, child->height > 0);
            child->place({at.x, at.y + offset, child->grow ? share / growing : own.x, length});
            at.x += child->bounds_.width + gap_;
        } else {
            const auto [offset, length] = across(placing, inner.width, own.x, child->width > 0);
            child->place({at.x + offset, at.y, length, own.y});
            at.y += own.y + gap_;
        }
    }
}

bool Box::scrollBy(double distance) {
    const double next = limited(scroll_ + distance, 0, std::max(content_.y - bounds_.height, 0.0));
    return std::exchange(scroll_, next) != next;
}

void Box::scrollToEnd() {
    scroll_ = std::numeric_limits<double>::max(); // until the next layout, which knows where the end is
}

void Box::reveal(const Rect& wanted) {
    // With some of what lies beyond, such as a heading.
    const double lead = limited((bounds_.height - wanted.height) / 2, 0, 2 * wanted.height);
    scrollBy(std::max(wanted.bottom() + lead - bounds_.bottom(), 0.0) + std::min(wanted.y - lead - bounds_.y, 0.0));
}

/// A list with nothing to focus inside takes the focus itself, so that keys can scroll it.
bool Box::isFocusable() const {
    return overflows();
}

bool Box::obey(Command command) {
    const double step = gui()->theme.controlHeight;
    return (command == Command::Up && scrollBy(-step)) || (command == Command::Down && scrollBy(step));
}

void Box::tick() {
    for (const auto& child : children_)
        if (!child->hidden) child->tick();
}

void Box::draw(Skin& skin) {
    Canvas& canvas = skin.canvas();
    const Rect view = shrunk(bounds_, 0, padding_ / 4);
    canvas.save();
    if (overflows()) canvas.clipRect(view.x, view.y, view.width, view.height);
    for (const auto& child : children_) {
        const bool isInView = child->bounds_.bottom() > view.y && child->bounds_.y < view.bottom();
        if (!child->hidden && (isInView || !overflows())) skin.draw(*child);
    }
    canvas.restore();
    if (!overflows()) return;

    const Rect rail = shrunk(bounds_, 0, padding_ / 2);
    const double length = std::max(rail.height * bounds_.height / content_.y, 16.0);
    const double top = rail.y + (rail.height - length) * scroll_ / (content_.y - bounds_.height);
    skin.fillRound({padding_ > 0 ? rail.right() - padding_ / 2 - 2 : rail.right() + 4, top, 4, length},
                   skin.theme().radius, skin.inkOf(*this).withAlpha(0.5));
}

} // namespace limner::ui
