#pragma once

#include <limner/limner.hpp>

namespace limner {
class SaveStore;
}

// What Limn's dialect, in js/limn, needs beyond the public API.
namespace limner::script {

class PagePainter;

/// What draws a run of shapes. All but the first are for every run, however short.
enum class PageRenderer : std::uint8_t { Auto, Gl, Cpu, Canvas };
/// What a game draws by hand lies between the last two.
enum class FramePart : std::uint8_t { All, Beneath, Above };

struct SceneEntry {
    Ref<> component;
    int scene = 0;
};

/// A headless Display, shown on a 2D canvas that the game draws on too.
class LimnPage {
public:
    /// Calls a component's replaced update(ctx), under the transform that Canvas 2D spells with these six numbers.
    std::function<void(Component&, double, double, double, double, double, double)> drawOwn;

    explicit LimnPage(Display& display);
    LimnPage(const LimnPage&) = delete;
    LimnPage& operator=(const LimnPage&) = delete;
    ~LimnPage();

    void setTickRate(int rate);
    /// Delivers the queued input to a game that has no ticks, as before it starts.
    void deliverInput();
    /// Lets the page's own listeners see a press before the next tick does.
    void pressNow(Point screen);
    std::vector<SceneEntry> entries(bool statics) const;

    /// Limn's helpers work on objects that were never added or are destroyed, and the engine's want a world. The first
    /// of these lends one if need be, and the second takes it back.
    void lend(Component& component);
    void takeBack(Component& component);
    bool crash(Component& a, Component& b, bool circles);
    double textWidth(const Component& component) const;

    /// Keeps the camera where it is now for the parts of a frame, and gives its transform.
    Transform pinCamera();
    /// For a tick that nobody will see, only the replaced drawing runs, since that may hold logic.
    /// `scale` is the canvas's pixels to each of the game's.
    void paint(FramePart part, bool betweenTicks, double scale, bool seen, bool pixelArt, PageRenderer renderer);
    /// Whether any component drew itself in the last tick.
    bool hasOwnDrawing() const;
    /// Each draws at once, in the context's own coordinates.
    void draw(const Component& component);
    void drawFrame(const Sprite& sprite, int index, Point at);
    void paintOverlay(int width, int height, double scale);
    /// Gives the frames shown in the last second.
    double endFrame();
    /// Call when an image's file has changed.
    void forgetImages();

private:
    Display& display_;
    std::unique_ptr<Scene> lent_;
    std::unique_ptr<PagePainter> painter_;
    Transform pinned_;
};

/// In Limn a destroyed object is merely one that is on no display: it still crashes, and can be followed.
void revive(Component& component);
/// Has the painter call drawOwn in its place.
void setDrawsItself(Component& component, bool draws);
void setWords(Component& component, std::string_view text);
void setTextStyle(Component& component, const TextStyle& style);
/// As move::project(), but it covers twice its speed in a tick.
void project(Component& component, double speed, double degrees, double gravity, double ground);
void copyCamera(const Camera& from, Camera& to);

inline int keyCodeOf(Key key) {
    return static_cast<int>(key);
}

/// Limn's sprites may change their image and their frames' size, and keep their clips in a plain object.
class LimnSprite : public Sprite {
public:
    LimnSprite() : Sprite(SpriteSheet()) {}

    /// `currentFrame`, which shows as soon as it is written.
    int shownFrame() const { return currentFrame; }
    void setShownFrame(int index) { gotoFrame(index); }

    void setGrid(const Image& picture, int frameWidth, int frameHeight);
    /// Plays from the start. As under Limn, the tick in progress counts as the first frame's first.
    void restart();
    void playClip(double first, double last, double speed, bool loops);
    /// False leaves each step to the game's own updateAnimation().
    void setStepsItself(bool steps);
};

/// Limn's particles are components, which games keep, change and subclass. The fields are as in ParticleOptions.
class LimnParticle : public Component {
public:
    double ticksLeft = 0;
    double friction = 1;
    double alphaFade = 0;
    double scaleFade = 0;
    double rotationSpeed = 0;
    /// Component's own are floats, which would not read back as they were written.
    double opacity = 1;
    double magnification = 1;

    LimnParticle() = default;

    void move() override;
    void moveAngle() override { move(); }
};

/// Decides how particles start, and has the game's `emit` make each.
class LimnParticleSource : public ParticleSource {
public:
    std::function<void(double x, double y, const ParticleOptions&)> onEmit;

    explicit LimnParticleSource(std::uint64_t seed) : ParticleSource(seed) {}

    void emit(double x, double y, const ParticleOptions& options) override;
    /// Emits an emitter's particles for so many seconds. It takes and gives the part of a particle that is left over.
    double flow(double x, double y, const ParticleOptions& options, double seconds, double owed);
};

ParticleOptions defaultParticleOptions();

/// The save that a value of Limner.id names.
class LimnSave {
    std::unique_ptr<SaveStore> store_;

public:
    SaveData data;
    /// The name that the game's replays carry.
    std::string replayName;

    /// `isOwn` says that the game cannot have made the id from the default. `title` is the page's, as it loaded.
    LimnSave(std::string_view id, bool isOwn, std::string_view title);
    LimnSave(const LimnSave&) = delete;
    LimnSave& operator=(const LimnSave&) = delete;
    ~LimnSave();
};

/// What Limner.id starts as.
std::string defaultSaveId();

} // namespace limner::script
