#pragma once

#include <cstdint>
#include <type_traits>

namespace limner {

class Component;

/// One of the references to a component. They form a list that the component keeps true as it moves or ends,
/// so making, checking and dropping one is O(1) and allocates nothing. Games use Ref.
/// C++ only: it is what a Ref is made of.
class Link {
public:
    /// Lets the engine find its own links among a component's. Plain and Parent ones, which may be many, come last.
    enum class Role : std::uint8_t { Plain, Tween, Flight, Member, Body, Listed, Parent, Chaser, Chased };

    Link() = default;
    explicit Link(const Component& target, Role role = Role::Plain);
    Link(const Link& other) noexcept : role_(other.role_) { attach(other.target_); }
    Link& operator=(const Link& other) noexcept;
    ~Link() { reset(); }

    Component* target() const;
    /// Even if that lies destroyed.
    Component* rawTarget() const { return target_; }
    void point(const Component& to, Role role) noexcept;
    void reset() noexcept;

    /// The first of `target`'s links in that role which `matches`, as the engine's type `T`.
    template <class T, class Predicate>
    static T* find(const Component& target, Role role, Predicate matches) {
        for (Link* link = first(target); link && (comesLast(role) || !comesLast(link->role_)); link = link->next_)
            if (link->role_ == role && matches(*static_cast<T*>(link))) return static_cast<T*>(link);
        return nullptr;
    }

private:
    friend class Component;

    static bool comesLast(Role role) { return role == Role::Plain || role == Role::Parent; }
    static Link* first(const Component& target);
    void attach(const Component* target) noexcept;

    Component* target_ = nullptr;
    Link* previous_ = nullptr;
    Link* next_ = nullptr;
    Role role_ = Role::Plain;
};

/// A pointer to a component that cannot dangle. It follows the component when a vector moves it, and is null
/// once the component is destroyed or out of scope.
/// C++ only: a JavaScript variable never dangles. Ask `destroyed`.
template <class T = Component>
class Ref {
public:
    Ref() = default;
    Ref(T& target) : link_(target) {}

    T* get() const {
        if constexpr (std::is_same_v<std::remove_const_t<T>, Component>)
            return link_.target();
        else
            return dynamic_cast<T*>(link_.target());
    }
    T* operator->() const { return get(); }
    T& operator*() const { return *get(); }
    explicit operator bool() const { return get() != nullptr; }

private:
    Link link_;
};

} // namespace limner
