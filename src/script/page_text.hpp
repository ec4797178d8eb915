#pragma once

#include "media.hpp"

#include <limner/geometry.hpp>

namespace limner::script {

/// The browser measures and draws whole lines, so these have no glyphs.
class PageTypesetter final : public Typesetter {
public:
    ShapedLine shape(std::string_view line, const Font& font) override;
};

/// Draws text and its background with Canvas 2D.
void sketchText(std::string_view text, const TextStyle& style, const Transform& toPixels, Color color, double alpha);

} // namespace limner::script
