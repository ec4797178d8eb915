#pragma once

#include <limner/component.hpp>

#include <cstdint>

namespace limner {

/// A child's link to its parent, and its pose relative to that. The child's fields hold its pose in the world. The game
/// may write them, so each placing first compares them with what the last one left, and keeps the difference.
class Attachment : public Link {
public:
    Attachment(Component& child, Component& parent, const AttachOptions& options);

    /// Detaches a component's children, and destroys those that end with it.
    static void endChildren(Component& parent);

    void setOptions(const AttachOptions& options);
    /// Writes the child's fields.
    void place();
    /// Adds what place() did to the move that frames interpolate. Call it once the tick has moved the child.
    void recordMotion();
    /// Call when the child has been teleported. It stays there, whatever move its parent has made already.
    void noteTeleport();
    /// Gives the child back its own alpha, if the parent has made it invisible.
    void release();

    std::uint64_t placedIn = 0; ///< The number of the last pass that placed it.

private:
    /// What a child takes from its parent. For the child itself, `toWorld` holds only its position.
    struct Pose {
        Transform toWorld;
        double angle = 0;
        float scale = 1;
        float alpha = 1;
        bool flipX = false;
        bool flipY = false;
        bool fixed = false;

        double handedness() const { return flipX == flipY ? 1 : -1; }
    };

    Pose parentPose(bool scaled = true) const;
    Pose childPose() const;
    /// Makes the place where the child is now its place on the parent.
    void keepPlace();
    void keepWrites(const Pose& parent, bool all);

    Link child_;
    AttachOptions options_;
    Pose own_;    // relative to the parent's
    Pose parent_; // as it was at the last placing
    Pose placed_; // the child, as that left it
    bool flipped_ = false;
};

} // namespace limner
