#pragma once

#include "background.hpp"
#include "draw_list.hpp"
#include "image_painter.hpp"
#include "layer_order.hpp"
#include "polygon_painter.hpp"
#include "recording.hpp"
#include "text_painter.hpp"
#include "tile_painter.hpp"

#include <limner/particles.hpp>
#include <limner/world.hpp>

namespace limner {

/// How a frame shows the canvas.
struct View {
    int width = 0; ///< In the frame's pixels.
    int height = 0;
    double scale = 1;    ///< The frame's pixels to each of the canvas's.
    double progress = 1; ///< How far from the tick before the last to the last.
    bool pixelArt = false;
};

/// Turns a World into a DrawList: orders, interpolates and culls. It changes nothing in the world.
class Painter {
public:
    explicit Painter(Media& media);

    /// The list is valid until the next call.
    const DrawList& paint(const World& world, const View& view);

    Background& background() { return background_; }
    ImagePainter& images() { return images_; }

private:
    // painter.cpp: the scene
    bool paintInOrder();
    void paintByLayer();
    void paintComponent(const Component& c, std::size_t place);
    bool copySprite(const Component& c);
    void paintStill(const Component& c, std::size_t place);
    Point shownAt(const Component& c) const;
    double angleAt(const ComponentFields& look, double turn) const {
        return look.changeAngle ? look.angle - turn * behind_ : 0;
    }
    void paintLook(const ComponentFields& look, Point at, double angle, const Transform& toPixels, double alpha,
                   Blend blend);
    void paintShape(Type type, const Image& image, const Transform& shape, Pixel ink);
    void paintLabel(const ComponentFields& look, std::string_view text, const TextStyle& style, Point at, double angle,
                    const Transform& toPixels, double alpha, Blend blend);

    // strata.cpp: maps, the static layer and particles
    /// One of those, or one of a map's layers, in the order drawn.
    struct Stratum {
        enum class Kind : std::uint8_t { Backdrop, MapLayer, Statics, Particles };
        int layer;
        Kind kind;
        std::size_t order;
        const Plane* plane;
        int n;
    };
    void listStrata();
    /// Paints those not yet painted that belong beneath the components of a layer.
    void paintStrata(int upToLayer);
    void paintMapLayer(const TileMap& map, int n);
    void paintMapImage(const MapLayer& layer, const Transform& toPixels, Pixel ink);
    void paintStatics();
    void paintParticles(const ParticleSystem& system);

    // playback.cpp: the canvas's calls
    /// What applies to a command as it is played back.
    struct Brush {
        Transform toPixels;
        Color color;
        double alpha;
        Blend blend;
        Pixel ink;
    };
    void play(const Command& command, const Transform& worldToPixels);
    void play(const command::Box& box, const Brush& brush);
    void play(const command::Circle& circle, const Brush& brush);
    void play(const command::Line& line, const Brush& brush);
    void play(const command::Polygon& polygon, const Brush& brush);
    void play(const command::Text& text, const Brush& brush);
    void play(const command::Picture& picture, const Brush& brush);
    void play(const command::Look& look, const Brush& brush);
    void paintBox(const Transform& shape, Pixel ink);

    Media& media_;
    DrawList list_;
    QuadWriter writer_{list_};
    ImagePainter images_;
    TextPainter text_;
    PolygonPainter polygons_{writer_};
    TilePainter tiles_{images_, writer_};
    Background background_;
    std::vector<Stratum> strata_;
    std::vector<std::uint64_t> staticOrder_;
    LayerOrder order_;

    // Of the frame being painted.
    const World* world_ = nullptr;
    View view_;
    double behind_ = 0; // the share of each component's last step that is still to be shown
    std::size_t strataPainted_ = 0;
    Transform worldToPixels_;
    Transform screenToPixels_;
    double uprightZoom_ = 0; // the scale of worldToPixels_, or 0 while the camera is turned
    std::span<Component* const> places_;
    const Recording* recording_ = nullptr;
};

} // namespace limner
