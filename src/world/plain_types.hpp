#pragma once

#include "component_access.hpp"

#include <algorithm>
#include <typeinfo>
#include <vector>

namespace limner {

/// The types that are known to keep Component's own drawing, so that their objects need no update() in each tick.
class PlainTypes {
public:
    void add(const std::type_info* type) {
        if (type && !has(type)) types_.push_back(type);
    }

    bool drawsItself(const Component& c) { return ComponentAccess::hasDrawer(c) || !has(&typeid(c)); }

private:
    bool has(const std::type_info* type) {
        if (type == last_) return true;
        if (std::find(types_.begin(), types_.end(), type) == types_.end()) return false;
        last_ = type;
        return true;
    }

    std::vector<const std::type_info*> types_{&typeid(Component)};
    const std::type_info* last_ = &typeid(Component); // objects of one type come in runs
};

} // namespace limner
