#pragma once

#include "component_access.hpp"

#include <algorithm>
#include <typeinfo>
#include <vector>

namespace limner {

/// The component types that do not override update(). The engine draws these directly, without calling it in each tick.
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
    const std::type_info* last_ = &typeid(Component); // a cache, since objects of one type come in runs
};

} // namespace limner
