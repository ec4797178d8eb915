#pragma once

#include "media.hpp"

#include <limner/geometry.hpp>

namespace limner::script {

/// The browser measures and draws whole lines, so these have no glyphs.
class PageTypesetter final : public Typesetter {
public:
    /// Without `widths` it measures a space in place of each line, which is as high, and which the page remembers.
    explicit PageTypesetter(bool widths = true) : widths_(widths) {}

    ShapedLine shape(std::string_view line, const Font& font) override;

private:
    bool widths_;
};

/// Draws text and its background with Canvas 2D.
void sketchText(std::string_view text, const TextStyle& style, const Transform& toPixels, Color color, double alpha);

} // namespace limner::script
