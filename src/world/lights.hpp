#pragma once

#include "component_list.hpp"

#include <limner/light.hpp>

#include <cstdint>
#include <vector>

namespace limner {

/// The lights among a world's components, so that neither a tick nor a frame has to search for them.
class Lights {
public:
    /// Where a light is in the world, and the unit vector that it points along.
    struct Pose {
        Point at;
        Point direction;
    };

    explicit Lights(World& world) : world_(world) {}

    /// Call for each component that joins a scene. Anything but a light is ignored.
    void add(Component& c);
    /// Call once a tick, when everything has moved. Moves each carried light to its carrier, or ends it with that.
    void tick();
    bool empty() const { return list_.empty(); }

    /// Calls `visit(light, serial)` for each light of the scene that frames show, hidden or not, oldest first.
    template <class Visit>
    void forEachShown(Visit visit) const {
        for (const Entry& entry : list_.entries())
            if (const Light* light = lightOf(entry); light && isShown(*light)) visit(*light, entry.serial);
    }
    bool anyShown() const;
    /// `behind` is the fraction of the last tick's motion to leave out.
    static Pose poseOf(const Light& light, double behind);

private:
    using Entry = ComponentList::Entry;

    /// Null if the light has ended or left this world.
    Light* lightOf(const Entry& entry) const;
    bool isShown(const Light& light) const;

    World& world_;
    ComponentList list_;
};

} // namespace limner
