#include <limner/component.hpp>
#include <limner/ref.hpp>

namespace limner {

Link::Link(const Component& target, Role role) : role_(role) {
    attach(&target);
}

Link& Link::operator=(const Link& other) noexcept {
    if (this == &other) return *this;
    reset();
    role_ = other.role_;
    attach(other.target_);
    return *this;
}

// A link to a destroyed component becomes valid if the component is added again, as a pooled one is.
Component* Link::target() const {
    return target_ && !target_->flags_.destroyed ? target_ : nullptr;
}

void Link::point(const Component& to, Role role) noexcept {
    reset();
    role_ = role;
    attach(&to);
}

void Link::reset() noexcept {
    if (!target_) return;
    (previous_ ? previous_->next_ : target_->links_) = next_;
    if (next_) next_->previous_ = previous_;
    target_ = nullptr;
    previous_ = next_ = nullptr;
}

Link* Link::first(const Component& target) {
    return target.links_;
}

void Link::attach(const Component* target) noexcept {
    if (!target) return;
    target_ = const_cast<Component*>(target); // Ref<const T> puts the const back
    Link** slot = &target->links_;
    for (; comesLast(role_) && *slot && !comesLast((*slot)->role_); slot = &previous_->next_) previous_ = *slot;
    next_ = *slot;
    if (next_) next_->previous_ = this;
    *slot = this;
}

} // namespace limner
