#include "draw_list.hpp"

#include "aabb.hpp"

namespace limner {

PixelRect boundsOf(std::span<const Quad> quads, const PixelRect& limits) {
    const Aabb most{1.0 * limits.x, 1.0 * limits.y, 1.0 * limits.x + limits.width, 1.0 * limits.y + limits.height};
    Aabb all;
    for (const Quad& quad : quads) {
        const Aabb box = Aabb::of(Transform{{quad.ux, quad.uy}, {quad.vx, quad.vy}, {quad.x, quad.y}});
        all = all | box.expanded(isCrisp(quad.primitive) ? 0 : 1);
        if (all.contains(most)) break;
    }
    all = all & most;
    if (all.empty()) return {};
    const auto left = static_cast<int>(std::floor(all.left));
    const auto top = static_cast<int>(std::floor(all.top));
    return {left, top, static_cast<int>(std::ceil(all.right)) - left, static_cast<int>(std::ceil(all.bottom)) - top};
}

} // namespace limner
