#include "host/bulletin.hpp"

#include "cast.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace limner::net {
namespace {

/// Pixels past the edge of sight that an actor must go before it is dropped, so that one on the edge does not flicker.
constexpr double lingering = 64;
constexpr Extent everything{-1e12, -1e12, 1e12, 1e12};

/// A box round all that it may draw.
Extent reachOf(const Figure& figure) {
    if (figure.has(Figure::everywhereFlag)) return everything;
    const auto pixels = [&](field::Index index) { return figure.numbers[index] / Figure::perPixel; };
    const Rect box{pixels(field::X), pixels(field::Y), pixels(field::Width), pixels(field::Height)};
    const double reach = (std::abs(box.width) + std::abs(box.height)) / 2;
    return Extent::around(box.center(), {reach, reach});
}

} // namespace

Bulletin::Box::Box(const Extent& extent)
    : left(static_cast<float>(extent.left)), top(static_cast<float>(extent.top)),
      right(static_cast<float>(extent.right)), bottom(static_cast<float>(extent.bottom)) {}

void Bulletin::begin(std::size_t expected) {
    ++number_;
    items_.clear();
    boxes_.clear();
    bytes_.clear();
    gridded_ = false;
    places_.resize(expected + 1);
    known_.resize(expected);
}

void Bulletin::add(ActorId id, const Figure* before, const Figure& now, PlayerId author) {
    const auto first = static_cast<std::uint32_t>(bytes_.size());
    if (before) encodeChange(*before, now, bytes_);
    items_.push_back({id, author, {first, static_cast<std::uint32_t>(bytes_.size() - first)}, {}, &now});
    boxes_.emplace_back(reachOf(now));
}

std::string_view Bulletin::wholeOf(Item& item) {
    if (item.whole.size == 0) {
        item.whole.first = static_cast<std::uint32_t>(bytes_.size());
        encodeChange({}, *item.figure, bytes_);
        item.whole.size = static_cast<std::uint32_t>(bytes_.size() - item.whole.first);
    }
    return bytesOf(item.whole);
}

/// Lists in places_, in order, those that touch an area, and the outlook's own body. Gives their count.
std::size_t Bulletin::findNear(const Outlook& outlook, const Extent& area) {
    // Its body is shown a little late, so after a jump it may be out of its own sight.
    const auto after =
        std::partition_point(items_.begin(), items_.end(), [&](const Item& item) { return item.id <= outlook.body; });
    const std::size_t body =
        after != items_.begin() && after[-1].id == outlook.body ? after - 1 - items_.begin() : items_.size();
    std::size_t count = 0;

    // To look at every box is some 32 times cheaper, for each, than to find one in the grid and sort it.
    if (items_.size() <= 32 * (outlook.known.size() + 4)) {
        const Box wanted(area);
        for (std::uint32_t place = 0; place < boxes_.size(); ++place) {
            places_[count] = place;
            count += boxes_[place].touches(wanted) | (place == body);
        }
        return count;
    }
    if (!std::exchange(gridded_, true)) {
        grid_.reset(512, items_.size());
        for (std::uint32_t place = 0; place < items_.size(); ++place) grid_.set(place, reachOf(*items_[place].figure));
    }
    if (body < items_.size()) places_[count++] = static_cast<std::uint32_t>(body);
    grid_.forTouching(area, [&](std::uint32_t place) {
        if (place != body) places_[count++] = place;
    });
    std::sort(places_.begin(), places_.begin() + static_cast<std::ptrdiff_t>(count));
    return count;
}

void Bulletin::show(Outlook& outlook, bool fresh, std::string& bytes) {
    const Extent area = outlook.area.value_or(everything);
    const Box sight(area);
    const std::size_t near = findNear(outlook, area.grown(lingering));

    CastWriter writer(bytes);
    const Outlook::Known* old = outlook.known.data();
    const Outlook::Known* const end = old + outlook.known.size();
    const auto dropBefore = [&](ActorId id) {
        for (; old != end && old->id < id; ++old)
            if (!fresh) writer.removed(old->id);
    };
    auto now = known_.begin();
    for (const std::uint32_t place : std::span(places_).first(near)) {
        Item& item = items_[place];
        dropBefore(item.id);
        if (old != end && old->id == item.id) {
            fresh ? writer.added(item.id, wholeOf(item)) : writer.kept(item.id, bytesOf(item.change));
            *now++ = *old++;
        } else if (item.author != outlook.player && (boxes_[place].touches(sight) || item.id == outlook.body)) {
            writer.added(item.id, wholeOf(item));
            *now++ = {item.id, number_};
        }
    }
    dropBefore(~ActorId{0});
    outlook.known.assign(known_.begin(), now);
}

} // namespace limner::net
