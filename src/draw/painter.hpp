#pragma once

#include "atlas_texels.hpp"
#include "background.hpp"
#include "polygon_painter.hpp"
#include "scene_painter.hpp"
#include "text_painter.hpp"

namespace limner {

/// Turns all of a World into a DrawList: adds the background, text, particles and the canvas's calls.
class Painter : public ScenePainter {
public:
    explicit Painter(Media& media);

    /// The list is valid until the next call.
    const DrawList& paint(const World& world, const View& view);

    /// Appends a canvas's commands to the last list, on top of it.
    void paintOver(const Canvas& canvas);

    Background& background() { return background_; }

protected:
    /// For a subclass that has other texels than the atlas's, and draws the text itself.
    Painter(Media& media, Typesetter& fonts, TexelSource& texels);

    void paintText(std::string_view text, const TextStyle& style, const Transform& toPixels, Color color, double alpha,
                   Blend blend) override;
    bool paintCustom(const Component& c, std::size_t slot, const Transform& toPixels) override;
    void paintBackdrop(const Component& backdrop) override;

private:
    void paintBox(const Transform& shape, Pixel rgba) override;
    void paintPlane(const Plane& plane) override;

    // playback.cpp: the canvas's calls
    /// The drawing state for one command.
    struct Brush {
        Transform toPixels;
        Color color;
        double alpha;
        Blend blend;
        Pixel rgba;
    };
    void play(const Command& command, const Transform& worldToPixels) override;
    void play(const command::Box& box, const Brush& brush);
    void play(const command::Circle& circle, const Brush& brush);
    void play(const command::Line& line, const Brush& brush);
    void play(const command::Polygon& polygon, const Brush& brush);
    void play(const command::Text& text, const Brush& brush);
    void play(const command::Picture& picture, const Brush& brush);
    void play(const command::Appearance& look, const Brush& brush);

    AtlasTexels texels_;
    TextPainter text_;
    PolygonPainter polygons_{writer()};
    Background background_;
};

} // namespace limner
