#pragma once

#include "component_access.hpp"

#include <algorithm>
#include <typeinfo>
#include <vector>

namespace limner {

/// The component types that do not override update(). The engine draws these directly, without calling it in each tick,
/// and moves them directly too unless they override move() or moveAngle().
class PlainTypes {
public:
    void add(const PlainType& type) {
        if (type.identity && !find(type.identity)) types_.push_back(type);
    }

    bool drawsItself(const Component& c) { return ComponentAccess::hasDrawer(c) || !find(&typeid(c)); }
    /// Whether moving it may run the game's code.
    bool isScripted(const Component& c) {
        return !find(&typeid(c)) || !last_.keepsMotion || ComponentAccess::hasMover(c);
    }

private:
    bool find(const std::type_info* identity) {
        if (identity == last_.identity) return true;
        const auto found =
            std::find_if(types_.begin(), types_.end(), [identity](auto& each) { return each.identity == identity; });
        if (found == types_.end()) return false;
        last_ = *found;
        return true;
    }

    std::vector<PlainType> types_{plainTypeOf<Component>()};
    PlainType last_ = plainTypeOf<Component>(); // the last one found, since objects of one type come in runs
};

} // namespace limner
