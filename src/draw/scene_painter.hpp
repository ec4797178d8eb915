#pragma once

#include "draw_list.hpp"
#include "image_painter.hpp"
#include "instance_painter.hpp"
#include "layer_order.hpp"
#include "media.hpp"
#include "pass_writer.hpp"
#include "recording.hpp"
#include "tile_painter.hpp"

#include <limner/world.hpp>

#include <limits>

namespace limner {

struct SteppedScene;

/// How a frame shows the canvas.
struct View {
    /// What the game draws by hand lies between the last two.
    enum class Part : std::uint8_t { All, Beneath, Above };

    int width = 0; ///< In the frame's pixels.
    int height = 0;
    double scale = 1;    ///< The frame's pixels to each of the canvas's.
    double progress = 1; ///< The interpolation factor between the last two ticks.
    bool pixelArt = false;
    Part part = Part::All;
    std::optional<Transform> camera{}; ///< Overrides the world's camera.
    bool runsShaders = false;          ///< Whether the renderer does.
    bool takesInstances = false;       ///< Likewise. If so, the caller keeps WorldState::revision up to date.
};

/// Which of a scene's things to paint.
struct SceneFilter {
    int firstLayer = std::numeric_limits<int>::min();
    int lastLayer = std::numeric_limits<int>::max();
    int lastFixedLayer = std::numeric_limits<int>::max(); ///< Fixed things above it are left out.
    bool onlyFixed = false;

    bool has(int layer, bool fixed) const {
        return layer >= firstLayer && layer <= lastLayer && (fixed ? layer <= lastFixedLayer : !onlyFixed);
    }
};

/// Turns a World's shapes, images and tiles into a DrawList: orders, interpolates and culls. It changes nothing in the
/// world. Painter adds text, particles and the game's own drawing.
class ScenePainter {
public:
    ScenePainter(const ScenePainter&) = delete;
    ScenePainter& operator=(const ScenePainter&) = delete;
    virtual ~ScenePainter() = default;

    ImagePainter& images() { return images_; }
    InstancePainter& instances() { return instances_; }

protected:
    ScenePainter(Typesetter& fonts, TexelSource& texels) : fonts_(fonts), images_(texels, writer_) {}

    /// Empties the list, and aims at all of the frame through the world's own camera.
    void begin(const World& world, const View& view);
    /// The same with no world, for a canvas by itself.
    void begin(const View& view);
    /// Makes paintScene() paint a level of the stack of scenes. begin() starts with the base.
    void showLevel(std::size_t level);
    /// What is painted next goes to that part of the frame, through a transform from the world to the canvas.
    void aim(const PixelRect& viewport, const Transform& camera);
    void paintScene(const SceneFilter& filter = {});

    /// `toPixels` maps from the text's own x and y.
    virtual void paintText(std::string_view text, const TextStyle& style, const Transform& toPixels, Color color,
                           double alpha, Blend blend) = 0;
    /// Paints a component's custom drawing, given its slot in the Recording. Returns false if there is none.
    virtual bool paintCustom(const Component& c, std::size_t slot, const Transform& toPixels) = 0;
    virtual void paintBackdrop(const Component& backdrop) = 0;
    virtual void paintBox(const Transform& shape, Pixel rgba) = 0;
    /// Paints one of the canvas's commands.
    virtual void play(const Command& /*command*/, const Transform& /*worldToPixels*/) {}
    /// Paints any plane that is not a map.
    virtual void paintPlane(const Plane& /*plane*/) {}
    /// Paints a component that has a style, or a blend mode that is not in its colour.
    virtual void paintStyled(const Component& c, std::size_t slot) = 0;
    /// Gives the quads from `first` on the mode that a blend needs.
    virtual void applyBlend(std::size_t /*first*/, Blend /*blend*/) {}
    /// Called after the last thing of each layer, which began at `start`.
    virtual void endLayer(int layer, const PassWriter::Mark& start) = 0;
    /// Called when the scene turns out not to be in layer order, before it is painted again from the start.
    virtual void restartScene() {}

    // scene_painter.cpp
    void paintStatic(const Component& c, std::size_t slot);
    /// Paints a component's own drawing, and returns false if it has none.
    bool paintOwnDrawing(const Component& c, std::size_t slot);
    Point interpolatedPosition(const Component& c) const;
    const Transform& toPixelsFor(const Component& c) const;
    double angleAt(const ComponentFields& look, double turn) const {
        return look.changeAngle ? look.angle - turn * behind() : 0;
    }
    /// The component's shape, as boxTransform() gives it. Nothing if it has no size.
    static std::optional<Transform> shapeOf(const ComponentFields& look, Point at, double angle,
                                            const Transform& toPixels);
    void paintAppearance(const ComponentFields& look, Point at, double angle, const Transform& toPixels, double alpha,
                         Blend blend);
    void paintShape(Type type, const Image& image, const Transform& shape, Pixel rgba);
    void paintLabel(const ComponentFields& look, std::string_view text, const TextStyle& style, Point at, double angle,
                    const Transform& toPixels, double alpha, Blend blend);

    DrawList& list() { return list_; }
    PassWriter& passes() { return passes_; }
    const World& world() const { return *world_; }
    QuadWriter& writer() { return writer_; }
    const View& view() const { return view_; }
    const Recording& recording() const { return *recording_; }
    void useRecording(const Recording& recording) { recording_ = &recording; }
    /// The fraction of the last tick's motion that this frame does not show yet.
    double behind() const { return behind_; }
    const Transform& worldToPixels() const { return worldToPixels_; }
    const Transform& screenToPixels() const { return screenToPixels_; }
    /// The scale of worldToPixels(), or 0 while the camera is turned.
    double uprightZoom() const { return uprightZoom_; }

private:
    // scene_painter.cpp: the components
    /// The fields that distinguish two upright sprites, other than position and flips. They are held as bits, which
    /// compare fastest.
    struct SpriteKey {
        SpriteKey() = default;
        explicit SpriteKey(const Component& c)
            : image(c.image.source()), width(__builtin_bit_cast(std::uint64_t, c.width)),
              height(__builtin_bit_cast(std::uint64_t, c.height)), alpha(__builtin_bit_cast(std::uint32_t, c.alpha)),
              color(bytesOf(c.color)), blend(c.blend) {}
        friend bool operator==(const SpriteKey&, const SpriteKey&) = default;

        const ImageSource* image = nullptr;
        std::uint64_t width = 0, height = 0;
        std::uint32_t alpha = 0, color = 0;
        Blend blend = Blend::Normal;
    };
    bool paintInOrder();
    void paintByLayer();
    void listByLayer();
    /// Sorts order_, whose indices count the game's commands and then things that `slotOf` knows.
    void sortByLayer(const std::function<std::size_t(std::size_t)>& slotOf);
    void paintComponent(const Component& c, std::size_t slot);
    bool copySprite(const Component& c);
    void enterLayer(int layer);

    // scene_runs.cpp: the components, when there are enough for instances
    void paintByRuns();
    void listRunsByLayer(const InstanceSet& set);
    void paintSlot(std::size_t slot); // in scene_painter.cpp, where copySprite() is inline

    // scene_planes.cpp: maps, the static layer and particles
    /// Something drawn between layers of components: the backdrop, a map's layer, the static layer or a particle
    /// system.
    struct PlaneDraw {
        enum class Kind : std::uint8_t { Backdrop, MapLayer, Statics, Plane };
        int layer;
        Kind kind;
        const Plane* plane;
        int n;
    };
    void collectPlanes();
    /// Paints the remaining planes that belong beneath the components of a layer.
    void paintPlanesUpTo(int upToLayer);
    void paintMapLayer(const TileMap& map, int n);
    void paintMapImage(const MapLayer& layer, const Transform& toPixels, Pixel rgba);
    void paintStatics();

    Typesetter& fonts_;
    DrawList list_;
    QuadWriter writer_{list_};
    PassWriter passes_{list_};
    ImagePainter images_;
    TilePainter tiles_{images_, writer_};
    InstancePainter instances_{list_, images_, writer_};
    std::vector<InstanceSet::Run> runs_;
    std::vector<InstanceSet::Run> layerRuns_;
    std::vector<PlaneDraw> planes_;
    std::vector<std::uint64_t> staticOrder_;
    LayerOrder order_;

    // The state of the frame being painted.
    const World* world_ = nullptr;
    View view_; // with the shown scene's own progress
    double realProgress_ = 1;
    std::size_t level_ = 0;
    const SteppedScene* stepped_ = nullptr;
    double behind_ = 0;
    SceneFilter filter_;
    bool wasUnsorted_ = false; // whether the last frame found the scene out of layer order
    bool isUnsorted_ = false;
    std::optional<int> layer_;
    PassWriter::Mark layerStart_;
    std::size_t planesPainted_ = 0;
    Transform worldToPixels_;
    Transform screenToPixels_;
    double uprightZoom_ = 0;
    std::span<Component* const> slots_;
    const Recording* recording_ = nullptr;
    struct {
        SpriteKey look;
        Point halfSize{-Aabb::infinity, 0}; // so that an unset sprite is out of view
        QuadWriter::Copy copy;
        Pixel rgba = 0;
    } lastSprite_; // a cache, since sprites come in runs that look alike
};

} // namespace limner
