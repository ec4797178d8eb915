#pragma once

#include "atlas_texels.hpp"
#include "background.hpp"
#include "effect_painter.hpp"
#include "light_map.hpp"
#include "polygon_painter.hpp"
#include "scene_painter.hpp"
#include "text_painter.hpp"

#include <limner/particles.hpp>

namespace limner {

/// Turns all of a World into a DrawList: adds the cameras, effects, text, particles and the canvas's calls.
class Painter : public ScenePainter {
public:
    explicit Painter(Media& media);

    /// The list is valid until the next call.
    const DrawList& paint(const World& world, const View& view);

    /// Appends a canvas's commands to the last list, on top of it.
    void paintOver(const Canvas& canvas);

    /// Paints a canvas's commands, and nothing else, over what a frame of that size already holds. The passes are
    /// clipped to what they touch. Null while a browser is still loading one of the images or fonts.
    const DrawList* paintOnto(const Canvas& canvas, int width, int height, bool pixelArt);

    /// Frees a file's pixels. The atlas lets go of its copies in the next frame.
    void unloadImage(std::string_view path);

    Background& background() { return background_; }

protected:
    /// For a subclass that has other texels than the atlas's, and draws the text itself. It gets only quads, and no
    /// passes.
    Painter(Media& media, Typesetter& fonts, TexelSource& texels);

    void paintText(std::string_view text, const TextStyle& style, const Transform& toPixels, Color color, double alpha,
                   Blend blend) override;
    bool paintCustom(const Component& c, std::size_t slot, const Transform& toPixels) override;
    void paintBackdrop(const Component& backdrop) override;
    /// False, with a report, for a painter that has no passes.
    bool supports(const char* feature) const;

private:
    void resetAtlasIfNeeded();
    void paintBox(const Transform& shape, Pixel rgba) override;

    // composition.cpp: cameras, layers and their effects
    void paintCameras();
    /// Paints the pushed scenes, the widgets and the transition.
    void paintFront();
    void paintCamera(const Camera& camera);
    /// Paints a camera's scene, and multiplies all that is not fixed or above `lighting.lastLayer` by the light.
    void paintLit(const SceneFilter& shown, const PassWriter::Mark& since, bool opaque);
    void paintFixed(int firstLayer, int lastLayer);
    /// In a split screen, paints the fixed things of those layers that no camera over the whole canvas draws.
    void paintUnclaimedFixed(int firstLayer, int lastLayer);
    void openView(const PixelRect& viewport, const Transform& camera, const Load& load = {});
    void endLayer(int layer, const PassWriter::Mark& start) override;
    /// Applies effects to all that the view has been given since a mark.
    void applyEffects(const Effects& effects, const PassWriter::Mark& since, bool opaque);
    EffectPainter::Context effectContext();

    // styles.cpp: blend modes, flashes, outlines and a component's shader
    /// A component, or a snapshot of one.
    struct Subject {
        const ComponentFields& fields;
        Point at;
        double angle;
        std::string_view text;
        const TextStyle* textStyle;
        Highlight highlight;
    };
    Subject subjectOf(const Component& c) const;
    void paintStyled(const Component& c, std::size_t slot) override;
    void paintSubject(const Subject& subject, const Transform& toPixels, double alpha, Blend blend,
                      bool shaded = false);
    void paintOutline(const Subject& subject, const Transform& toPixels, double alpha, Blend blend);
    void applyShader(const Shader& shader, const PassWriter::Mark& since, BlendMode blend);
    void applyBlend(std::size_t first, Blend blend) override;

    // particle_painting.cpp
    void paintPlane(const Plane& plane) override;
    void paintParticle(const ParticleSystem& system, std::size_t index);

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

    Media& media_;
    AtlasTexels texels_;
    TextPainter text_;
    PolygonPainter polygons_{writer()};
    Background background_;
    EffectPainter effects_{passes(), writer(), images()};
    LightMap lightMap_;
    bool hasPasses_ = false;
    bool layerErases_ = false; // whether the layer being painted has something that erases
};

} // namespace limner
