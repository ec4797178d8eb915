#pragma once

#include "image_painter.hpp"
#include "pass_writer.hpp"

#include <limner/effects.hpp>

#include <functional>

namespace limner {

/// Turns Effects into passes. Each effect is written here once, from the few filters of pass.hpp and ordinary quads.
class EffectPainter {
public:
    /// What the effects' numbers are measured against.
    struct Context {
        double scale = 1; ///< The frame's pixels to each of the canvas's.
        double time = 0;  ///< In seconds.
        Transform worldToPixels{};
        bool runsShaders = false;
        bool opaque = false;               ///< Whether what was drawn covers the bounds.
        BlendMode blend = BlendMode::Over; ///< For the finished picture.
        /// Paints a component's plain look, for a mask. Without it there is no mask.
        std::function<void(const Component&)> paintMask{};
    };

    EffectPainter(PassWriter& passes, QuadWriter& writer, ImagePainter& images)
        : passes_(passes), writer_(writer), images_(images) {}

    /// Whether they would change a picture.
    static bool isActive(const Effects& effects, bool runsShaders);
    /// How far they may spread a picture, in the canvas's pixels.
    static double spreadOf(const Effects& effects);

    /// Makes one picture of what has been drawn within `bounds` since a mark, and draws that with the effects instead.
    void apply(const Effects& effects, const PassWriter::Mark& since, const PixelRect& bounds, const Context& context);
    Shading shadingOf(const Shader& shader, double time);

private:
    /// A quad of the picture so far. The pieces are drawn together only when a filter must read them, so the last
    /// effects cost no pass of their own.
    struct Piece {
        AtlasEntry texels;
        Rect box;
        Pixel color = whitePixel;
        BlendMode blend = BlendMode::Over;
        bool nearest = false;
    };
    /// A target that holds the picture at a lower resolution.
    struct Reduced {
        RenderTarget target;
        DrawList::Size size;
        double scale = 1; ///< The picture's pixels to each of its own.
    };

    void applyEach(const Effects& effects);
    void distort(const Effects& effects);
    void pixelate(double side);
    void blur(double radius);
    void bloom(const Effects& effects);
    void grade(const Effects& effects);
    void shade(const Shader& shader);
    void vignette(double amount);
    void curveGlass(double amount);
    void mask(const Component& shape, bool inverted, const Destination& parent, const PixelRect& bounds);

    /// Draws the pieces in one target, unless they already are one. That is then the only piece.
    Reduced flatten();
    void replaceWith(const Reduced& picture, Point corner = {}, bool nearest = false);
    void emit(const Piece& piece, Point offset);
    void emitAll(Point offset);
    void releasePieces();
    static Piece pieceOf(const Reduced& picture, Point corner = {});

    /// Each runs filters into a new target. It releases the source, unless that is one of the pieces.
    Reduced filtered(const Reduced& source, const Load& filter, DrawList::Size size, double scale);
    Reduced halved(const Reduced& source, std::uint8_t threshold = 0);
    Reduced blurred(Reduced source, double sigma, double gain);

    PassWriter& passes_;
    QuadWriter& writer_;
    ImagePainter& images_;
    Image vignette_; // made when it is first drawn

    // The state of the picture in hand.
    const Context* context_ = nullptr;
    DrawList::Size size_;
    Point origin_; // the world's, in the picture's pixels
    std::vector<Piece> pieces_;
};

} // namespace limner
