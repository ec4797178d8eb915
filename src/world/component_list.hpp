#pragma once

#include <limner/component.hpp>

#include <cstdint>
#include <vector>

namespace limner {

/// Some of a world's components, oldest first, so that a tick need not search the scene for them.
class ComponentList {
public:
    struct Entry : Link {
        const ComponentList* owner = nullptr;
        std::uint32_t serial = 0; ///< It rises along the list, and is never used again.
    };

    /// Does nothing if the component is listed already.
    void add(Component& c) {
        if (Link::find<Entry>(c, Link::Role::Listed, [this](const Entry& entry) { return entry.owner == this; }))
            return;
        Entry& entry = entries_.emplace_back();
        entry.point(c, Link::Role::Listed);
        entry.owner = this;
        entry.serial = nextSerial_++;
    }
    /// Drops the components that have ended or left `world`, and those that `belongs` refuses.
    template <class Predicate>
    void prune(const World& world, Predicate belongs) {
        std::erase_if(entries_, [&](const Entry& entry) {
            return !entry.target() || entry.target()->world() != &world || !belongs(*entry.target());
        });
    }

    /// An entry's target may have ended since the last prune().
    const std::vector<Entry>& entries() const { return entries_; }
    bool empty() const { return entries_.empty(); }

private:
    std::vector<Entry> entries_;
    std::uint32_t nextSerial_ = 0;
};

} // namespace limner
