#pragma once

#include "draw_list.hpp"
#include "image_painter.hpp"
#include "layer_order.hpp"
#include "media.hpp"
#include "recording.hpp"
#include "tile_painter.hpp"

#include <limner/world.hpp>

namespace limner {

/// How a frame shows the canvas.
struct View {
    /// What the game draws by hand lies between the last two.
    enum class Part : std::uint8_t { All, Beneath, Above };

    int width = 0; ///< In the frame's pixels.
    int height = 0;
    double scale = 1;    ///< The frame's pixels to each of the canvas's.
    double progress = 1; ///< How far from the tick before the last to the last.
    bool pixelArt = false;
    Part part = Part::All;
    std::optional<Transform> camera{}; ///< In place of the world's.
};

/// Turns a World's shapes, images and tiles into a DrawList: orders, interpolates and culls. It changes nothing in the
/// world. Text and the game's own drawing are a subclass's, since a C++ game's are recorded and a script's are not.
class ScenePainter {
public:
    ScenePainter(const ScenePainter&) = delete;
    ScenePainter& operator=(const ScenePainter&) = delete;
    virtual ~ScenePainter() = default;

    ImagePainter& images() { return images_; }

protected:
    ScenePainter(Typesetter& fonts, TexelSource& texels) : fonts_(fonts), images_(texels, writer_) {}

    /// Empties the list.
    void begin(const World& world, const View& view);
    void paintScene();

    /// `toPixels` maps from the text's own x and y.
    virtual void paintText(std::string_view text, const TextStyle& style, const Transform& toPixels, Color color,
                           double alpha, Blend blend) = 0;
    /// Paints what a component draws for itself, given its place in the Recording, and says whether there was any.
    virtual bool paintOwn(const Component& c, std::size_t place, const Transform& toPixels) = 0;
    virtual void paintBackdrop(const Component& backdrop) = 0;
    virtual void paintBox(const Transform& shape, Pixel ink) = 0;
    /// One of the canvas's calls.
    virtual void play(const Command& /*command*/, const Transform& /*worldToPixels*/) {}
    /// Any plane but a map.
    virtual void paintPlane(const Plane& /*plane*/) {}
    /// The scene proved to be out of layer order, and is about to be painted again from its start.
    virtual void startOver() {}

    // scene_painter.cpp
    void paintStill(const Component& c, std::size_t place);
    double angleAt(const ComponentFields& look, double turn) const {
        return look.changeAngle ? look.angle - turn * behind() : 0;
    }
    /// As placed() gives it. Nothing if it has no size.
    static std::optional<Transform> shapeOf(const ComponentFields& look, Point at, double angle,
                                            const Transform& toPixels);
    void paintLook(const ComponentFields& look, Point at, double angle, const Transform& toPixels, double alpha,
                   Blend blend);
    void paintShape(Type type, const Image& image, const Transform& shape, Pixel ink);
    void paintLabel(const ComponentFields& look, std::string_view text, const TextStyle& style, Point at, double angle,
                    const Transform& toPixels, double alpha, Blend blend);

    DrawList& list() { return list_; }
    QuadWriter& writer() { return writer_; }
    const View& view() const { return view_; }
    const Recording& recording() const { return *recording_; }
    void useRecording(const Recording& recording) { recording_ = &recording; }
    /// The share of each component's last step that is still to be shown.
    double behind() const { return behind_; }
    const Transform& worldToPixels() const { return worldToPixels_; }
    const Transform& screenToPixels() const { return screenToPixels_; }
    /// The scale of worldToPixels(), or 0 while the camera is turned.
    double uprightZoom() const { return uprightZoom_; }

private:
    // scene_painter.cpp: the components
    /// All that tells two upright sprites apart but their places and flips, as bits, which compare fastest.
    struct SpriteLook {
        SpriteLook() = default;
        explicit SpriteLook(const Component& c)
            : image(c.image.source()), width(__builtin_bit_cast(std::uint64_t, c.width)),
              height(__builtin_bit_cast(std::uint64_t, c.height)), alpha(__builtin_bit_cast(std::uint32_t, c.alpha)),
              color(bytesOf(c.color)), blend(c.blend) {}
        friend bool operator==(const SpriteLook&, const SpriteLook&) = default;

        const ImageSource* image = nullptr;
        std::uint64_t width = 0, height = 0;
        std::uint32_t alpha = 0, color = 0;
        Blend blend = Blend::Normal;
    };
    bool paintInOrder();
    void paintByLayer();
    void paintComponent(const Component& c, std::size_t place);
    bool copySprite(const Component& c);
    Point shownAt(const Component& c) const;

    // strata.cpp: maps, the static layer and particles
    /// One of those, or one of a map's layers, in the order drawn.
    struct Stratum {
        enum class Kind : std::uint8_t { Backdrop, MapLayer, Statics, Plane };
        int layer;
        Kind kind;
        const Plane* plane;
        int n;
    };
    void listStrata();
    /// Paints those not yet painted that belong beneath the components of a layer.
    void paintStrata(int upToLayer);
    void paintMapLayer(const TileMap& map, int n);
    void paintMapImage(const MapLayer& layer, const Transform& toPixels, Pixel ink);
    void paintStatics();

    Typesetter& fonts_;
    DrawList list_;
    QuadWriter writer_{list_};
    ImagePainter images_;
    TilePainter tiles_{images_, writer_};
    std::vector<Stratum> strata_;
    std::vector<std::uint64_t> staticOrder_;
    LayerOrder order_;

    // Of the frame being painted.
    const World* world_ = nullptr;
    View view_;
    double behind_ = 0;
    std::size_t strataPainted_ = 0;
    Transform worldToPixels_;
    Transform screenToPixels_;
    double uprightZoom_ = 0;
    std::span<Component* const> places_;
    const Recording* recording_ = nullptr;
    struct {
        SpriteLook look;
        Point reach{-Extent::far, 0}; // so that until there is one, it is out of view
        QuadWriter::Copy copy;
        Pixel ink = 0;
    } lastSprite_; // most come in runs that look alike
};

} // namespace limner
