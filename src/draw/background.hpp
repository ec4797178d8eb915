#pragma once

#include "image_painter.hpp"

#include <limner/color.hpp>
#include <limner/geometry.hpp>
#include <limner/image.hpp>

namespace limner {

/// The background colour or gradient. Translucent colours are blended over white, like a canvas on a plain page.
class Background {
public:
    /// Towards Side::Center is radial, with `from` in the middle.
    void set(Side towards, Color from, Color to);
    /// Makes the background transparent, for a picture that keeps its alpha.
    void makeClear() { from_ = to_ = Color::transparent(); }
    /// What the view must be cleared to before paint().
    Color baseColor() const { return from_; }
    /// Paints a gradient over the writer's view.
    void paint(QuadWriter& writer, ImagePainter& images);

private:
    Color at(double share) const;

    Side towards_ = Side::Bottom;
    Color from_ = Color::white();
    Color to_ = Color::white();
    Image radial_; // made when it is first drawn
};

} // namespace limner
