#include "style.hpp"

#include "component_access.hpp"
#include "saturated.hpp"
#include "world_state.hpp"

#include <algorithm>

namespace limner {

Highlight Style::highlight() const {
    if (flashLeft == 0) return steady;
    // It is whole for the first half of its time, so that the eye catches it.
    const Color now = flash.withAlpha(flash.a / 255.0 * std::min(2.0 * flashLeft / flashLength, 1.0));
    return {now.a >= steady.tint.a ? now : steady.tint, steady.outline, steady.outlineWidth};
}

void Component::flash(Color fill, double ms) {
    const double ticks = world() ? world()->internals().ticksIn(ms) : ms * WorldOptions().tickRate / 1000;
    ComponentAccess::restyle(*this, [&](Style& style) {
        style.flash = fill;
        style.flashLength = std::clamp(saturated<int>(std::ceil(ticks)), 0, 1 << 30);
        style.flashLeft = style.flashLength > 0 ? style.flashLength + 1 : 0;
    });
}

void Component::setTint(Color fill) {
    ComponentAccess::restyle(*this, [&](Style& style) { style.steady.tint = fill; });
}

void Component::setOutline(Color stroke, double lineWidth) {
    ComponentAccess::restyle(*this, [&](Style& style) {
        style.steady.outline = stroke;
        style.steady.outlineWidth = lineWidth;
    });
}

void Component::setShader(Shader shader) {
    ComponentAccess::restyle(*this, [&](Style& style) { style.shader = std::move(shader); });
}

} // namespace limner
