#pragma once

#include "bitmap.hpp"
#include "light/lamp_painter.hpp"
#include "light/shadow_casters.hpp"

#include <vector>

namespace limner {

/// The light in a view, as a small bitmap that the scene is multiplied by. Its texels are fixed in the world, so the
/// camera's motion does not change them.
class LightMap {
public:
    /// Whether the world's current scene is lit at all. Cheap.
    static bool isNeeded(const World& world);

    /// For a view of width x height pixels. `behind` is the fraction of the last tick's motion that the frame does not
    /// show yet.
    void compute(const World& world, const Transform& worldToPixels, int width, int height, double behind);
    /// Opaque; white is fully lit. Draw it with bilinear filtering.
    const Bitmap& bitmap() const { return bitmap_; }
    /// Where the bitmap lies in the view's pixels, as boxTransform() gives it. It covers the whole view, and is upright
    /// unless the camera is turned.
    Transform shape() const { return shape_; }

private:
    void collectLamps(const World& world, const Aabb& area, double behind);
    double coarsenedForLamps(double texelSize, const Aabb& view) const;
    /// Sizes and clears the bitmap, and returns the part of the world that it covers.
    Rect layOut(const Aabb& view, double texelSize, double margin);
    void collectCasters(const World& world, const Aabb& area, const Transform& toTexels, double behind);
    void paintLamps(const Transform& toTexels);
    void addAmbient(const World& world);

    Bitmap bitmap_;
    Transform shape_;
    std::vector<Lamp> lamps_; // in the world's units
    std::vector<const Component*> carriers_;
    ShadowCasters casters_;
    LampPainter painter_;
};

} // namespace limner
