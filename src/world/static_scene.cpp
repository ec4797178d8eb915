#include "static_scene.hpp"

#include "collision.hpp"
#include "component_access.hpp"
#include "hash.hpp"
#include "image_source.hpp"
#include "world_state.hpp"

#include <limner/static_layer.hpp>

#include <algorithm>
#include <utility>

namespace limner {
namespace {

/// All that it may draw on or be solid in.
Extent coverOf(const Component& c) {
    if (ComponentAccess::drewItself(c)) return {-Extent::far, -Extent::far, Extent::far, Extent::far};
    const Rect box = c.box();
    const Point half = Point{box.width, box.height} * (std::max(c.scale * overhangOf(c.image), 1.0) / 2);
    const Extent drawn = Extent::around(box.center(), c.angle == 0 ? half : Point{half.x + half.y, half.x + half.y});
    return c.isCircle ? drawn | extentOf(c) : drawn;
}

std::uint64_t cornerOf(const Component& c) {
    return hashWith(hashWith(0, __builtin_bit_cast(std::uint64_t, c.x)), __builtin_bit_cast(std::uint64_t, c.y));
}

/// How many a tick checks for a new x or y, which reads one cache line of each; and how many it checks in full.
constexpr std::size_t glanceLength = 4096;
constexpr std::size_t searchLength = 512;

} // namespace

void StaticScene::list(std::size_t place) {
    Component* c = scene.places()[place];
    if (c) corners_[place] = cornerOf(*c);
    if (c) ComponentAccess::setDrewItself(*c, scene.world().internals().plainTypes.drawsItself(*c));
    grid_.set(static_cast<std::uint32_t>(place), c ? coverOf(*c) : Extent());
}

void StaticScene::catchUp() {
    corners_.resize(scene.places().size());
    for (; caughtUp_ < changed_.size(); ++caughtUp_) list(changed_[caughtUp_]);
}

void StaticScene::search() {
    const auto places = scene.places();
    for (std::size_t left = distrusted_ ? places.size() : std::min(places.size(), searchLength); left > 0; --left) {
        if (searched_ >= places.size()) searched_ = 0;
        prefetchAhead(places, searched_);
        list(searched_++);
    }
    if (std::exchange(distrusted_, false) || places.size() <= searchLength) return;

    constexpr std::size_t ahead = 32;
    for (std::size_t left = std::min(places.size(), glanceLength); left > 0; --left, ++glanced_) {
        if (glanced_ >= places.size()) glanced_ = 0;
        if (glanced_ + ahead < places.size() && places[glanced_ + ahead])
            __builtin_prefetch(&places[glanced_ + ahead]->y);
        if (const Component* c = places[glanced_]; c && cornerOf(*c) != corners_[glanced_]) list(glanced_);
    }
}

void StaticScene::refresh(const Extent& view) {
    if (scene.holes() > scene.count()) {
        scene.sweep();
        grid_.reset(chunkSide, scene.count());
        changed_.clear();
        distrusted_ = true;
    }
    // All of them again, since a game may go on to write the fields of one that a ray has had listed.
    caughtUp_ = 0;
    catchUp();
    changed_.clear();
    caughtUp_ = 0;

    search();
    inView_.clear();
    viewed_ = view;
    // Neighbours in the world lie far apart in memory, so each is fetched while the search goes on.
    grid_.forTouching(view, [this](std::uint32_t place) {
        inView_.push_back(place);
        __builtin_prefetch(static_cast<const void*>(&scene.places()[place]));
        __builtin_prefetch(&corners_[place], 1);
    });
    std::erase_if(inView_, [this](std::uint32_t place) { return !scene.places()[place]; });
    for (const std::uint32_t place : inView_) prefetch(scene.places()[place]);
    if (scene.places().size() > searchLength)
        for (const std::uint32_t place : inView_) list(place);
}

void StaticLayer::addComponent(Component& component, int toScene, const std::type_info* plainType) {
    WorldState& state = world_.internals();
    state.plainTypes.add(plainType);
    state.statics.try_emplace(toScene, world_).first->second.scene.add(component);
}

void StaticLayer::remove(Component& component, int fromScene) {
    if (StaticScene* statics = world_.internals().findStatic(fromScene)) statics->scene.remove(component);
}

std::size_t StaticLayer::count() const {
    const StaticScene* statics = world_.internals().findStatic(scene);
    return statics ? statics->scene.count() : 0;
}

void StaticLayer::refresh() {
    for (auto& [id, statics] : world_.internals().statics) statics.distrust();
}

} // namespace limner
