#pragma once

#include <limner/component.hpp>

#include <concepts>
#include <cstddef>
#include <functional>
#include <iterator>
#include <memory>
#include <new>
#include <optional>
#include <utility>

namespace limner {

class Members;

/// Settings for each component that a group spawns.
struct GroupOptions {
    std::optional<int> scene{}; ///< The scene that it joins. By default, the current scene.
    int life = 0;               ///< Its `life`, unless its constructor sets that.
    bool destroyOutside = false;
};

/// The part of a Group that does not depend on its type.
class GroupBase : public GroupOptions {
public:
    GroupBase(const GroupBase&) = delete;
    GroupBase& operator=(const GroupBase&) = delete;
    virtual ~GroupBase();

    std::size_t count() const;
    bool empty() const { return count() == 0; }
    bool has(const Component& component) const;
    /// Removes a member. If the group spawned it, it is destroyed.
    void remove(Component& component);
    /// Removes every member, as remove() does.
    void clear();
    /// The first member on the line between two points, solid or not.
    std::optional<Hit> rayCast(Point from, Point to, const QueryFilter& filter = {}) const;

    /// For the engine's own use.
    const std::shared_ptr<Members>& internals() const { return members_; }

protected:
    GroupBase(World& world, const GroupOptions& options);

    void* allocate(std::size_t size, std::size_t alignment);
    void adopt(Component& spawned, std::size_t size, std::size_t alignment, PlainType plainType);
    void join(Component& component);
    Component* nearestTo(Point point, const QueryFilter& filter) const;

    static std::size_t placeCount(const Members& members);
    /// A loop's next member: the first from `slot` on and before `end`, or null. `slot` is advanced to it.
    static Component* memberFrom(const Members& members, std::size_t& slot, std::size_t end);

    template <class T>
    static T* as(Component* c) {
        // One that was moved into a plainer component is no longer a T.
        if constexpr (std::same_as<T, Component>)
            return c;
        else
            return c && typeid(*c) == typeid(T) ? static_cast<T*>(c) : dynamic_cast<T*>(c);
    }

    /// Pairs that crash or, given a distance, whose centres are within it.
    template <class A, class B, class Visit>
    void forPairs(const GroupBase& others, std::optional<double> distance, Visit& visit) const {
        findPairs(others, distance, [&visit](Component& first, Component& second) {
            A* a = as<A>(&first);
            B* b = as<B>(&second);
            if (a && b) visit(*a, *b);
        });
    }

    template <class A, class Visit>
    void forHits(const Component& other, const QueryFilter& filter, Visit& visit) const {
        findHits(other, filter, [&visit](Component& member) {
            if (A* a = as<A>(&member)) visit(*a);
        });
    }

private:
    void findHits(const Component& other, const QueryFilter& filter,
                  const std::function<void(Component&)>& visit) const;
    void findPairs(const GroupBase& others, std::optional<double> distance,
                   const std::function<void(Component&, Component&)>& visit) const;

    std::shared_ptr<Members> members_; // shared with the loops in progress, whose bodies may end the group
};

/// A set of components, in the order that they joined. It spawns them from a pool, and finds their collisions. A member
/// leaves when it is destroyed. A loop over a group may spawn and destroy freely, and does not visit new members.
///
///     Group<> bullets(display, {.destroyOutside = true});
///     bullets.spawn(4, 12, "yellow", ship.x, ship.y).speedY = -10;
///     bullets.forEachHit(enemies, [](Component& bullet, Enemy& enemy) { bullet.destroy(); enemy.hurt(); });
template <class T = Component>
class Group : public GroupBase {
public:
    explicit Group(World& world, const GroupOptions& options = {}) : GroupBase(world, options) {}

    /// Makes a member and adds it to the display. It lives until it is destroyed or the group ends. In C++ its storage
    /// is reused after that tick, so keep a Ref to it, not a reference.
    /// In JavaScript, `spawn(...)`: it takes Component's arguments, a class and its arguments, or one that is made.
    template <std::derived_from<T> Made = T, class... Arguments>
    Made& spawn(Arguments&&... arguments) {
        Made& made = *::new (allocate(sizeof(Made), alignof(Made))) Made(std::forward<Arguments>(arguments)...);
        adopt(made, sizeof(Made), alignof(Made), plainTypeOf<Made>());
        return made;
    }
    /// Adds an existing component to the group, but not to the display. A component may be in many groups.
    void add(T& component) { join(component); }

    /// Calls `visit(member, other)` for each pair that overlaps, in the members' order and then the others'. A pair is
    /// skipped if an earlier call has destroyed or separated it. A group against itself gives each pair once. Given one
    /// component, it calls `visit(member)`.
    template <class Other, std::invocable<T&, Other&> Visit>
    void forEachHit(const Group<Other>& others, Visit visit) const {
        forPairs<T, Other>(others, {}, visit);
    }
    /// Like forEachHit(), for pairs whose centres are at most `distance` apart. Given a point, it visits the members
    /// that reach into that circle.
    template <class Other, std::invocable<T&, Other&> Visit>
    void forEachNear(const Group<Other>& others, double distance, Visit visit) const {
        forPairs<T, Other>(others, distance, visit);
    }

    /// Calls `visit(member)` for each member that overlaps a component.
    template <std::invocable<T&> Visit>
    void forEachHit(const Component& other, Visit visit) const {
        forHits<T>(other, {}, visit);
    }
    /// Calls `visit(member)` for each member that overlaps a box.
    template <std::invocable<T&> Visit>
    void forEachIn(const Rect& area, Visit visit, const QueryFilter& filter = {}) const {
        forHits<T>(Component(area.width, area.height, Color(), area.x, area.y), filter, visit);
    }
    /// Calls `visit(member)` for each member that reaches into a circle.
    template <std::invocable<T&> Visit>
    void forEachNear(Point center, double distance, Visit visit, const QueryFilter& filter = {}) const {
        Component circle(0, 0, Color(), center.x, center.y);
        circle.enableCircleCollision(distance);
        forHits<T>(circle, filter, visit);
    }
    /// The member whose centre is nearest to a point, or null.
    T* nearest(Point point, const QueryFilter& filter = {}) const { return as<T>(nearestTo(point, filter)); }

    /// For the engine's own use.
    class Iterator {
    public:
        using value_type = T;
        using difference_type = std::ptrdiff_t;

        explicit Iterator(std::shared_ptr<Members> members)
            : members_(std::move(members)), end_(placeCount(*members_)) {
            ++*this;
        }
        T& operator*() const { return *member_; }
        T* operator->() const { return member_; }
        Iterator& operator++() {
            for (member_ = nullptr; !member_ && next_ <= end_; ++next_)
                member_ = as<T>(memberFrom(*members_, next_, end_));
            return *this;
        }
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t /*end*/) const { return member_ == nullptr; }

    private:
        std::shared_ptr<Members> members_;
        std::size_t next_ = 0;
        std::size_t end_;
        T* member_ = nullptr;
    };
    /// Loops over the members.
    /// In JavaScript, `for (const member of group)`.
    Iterator begin() const { return Iterator(internals()); }
    /// For the engine's own use.
    std::default_sentinel_t end() const { return {}; }
};

} // namespace limner
