#pragma once

#include "image_painter.hpp"

#include <limner/color.hpp>
#include <limner/geometry.hpp>
#include <limner/image.hpp>

namespace limner {

/// What lies behind everything: a colour or a gradient. Like a canvas on a plain page, it is white where it is clear.
class Background {
public:
    /// Towards Side::Center is radial, with `from` in the middle.
    void set(Side towards, Color from, Color to);
    /// For a picture that keeps its alpha.
    void makeClear() { from_ = to_ = Color::transparent(); }
    void paint(DrawList& list, QuadWriter& writer, ImagePainter& images);

private:
    Color at(double share) const;

    Side towards_ = Side::Bottom;
    Color from_ = Color::white();
    Color to_ = Color::white();
    Image radial_; // made when it is first drawn
};

} // namespace limner
