#pragma once

#include <limner/component.hpp>
#include <limner/sprite_sheet.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace limner {

/// A component whose image steps through the frames of a sheet, by itself. If their sizes differ, its width and height
/// follow them, in proportion.
class Sprite : public Component {
public:
    int currentFrame = 0;
    int firstFrame = 0;
    int frameCount = 1;
    double frameSpeed = 0; ///< Ticks for each frame; 0 takes the frames' own times.
    bool loop = true;
    bool paused = false;
    Direction direction = Direction::Forward;
    int passes = 1; ///< How many times it plays, if it does not loop.
    /// Called when the animation has played to its end.
    std::function<void(Sprite&)> onComplete;

    Sprite(const Image& picture, int frameWidth, int frameHeight, int frames, double speed, double x = 0, double y = 0);
    Sprite(std::string_view path, int frameWidth, int frameHeight, int frames, double speed, double x = 0, double y = 0)
        : Sprite(Image(path), frameWidth, frameHeight, frames, speed, x, y) {}
    /// Plays all of the sheet's frames, each for its own duration.
    explicit Sprite(SpriteSheet sheet, double x = 0, double y = 0);

    /// Goes on from where it stopped, or from the start if it had finished.
    void play();
    void stop() { paused = true; }
    bool isPlaying() const { return !paused; }
    /// Whether it does not loop, and has stopped at its end.
    bool isFinished() const { return paused && finished_; }
    /// Goes back to the first frame, without playing or pausing.
    void reset();
    void gotoFrame(int index);
    /// Shows the frame of that name in an atlas.
    void gotoFrame(std::string_view name);
    int getCurrentFrame() const { return currentFrame; }
    /// Plays once from the start, and holds the last frame. It then calls `then` in place of onComplete.
    void playOnce(std::function<void(Sprite&)> then = {});
    void faceLeft() { flipX = true; }
    void faceRight() { flipX = false; }
    /// Runs this tick's animation step now. Only a sprite that is on no display needs this.
    void updateAnimation();
    /// Draws any frame, at the sprite's scale.
    void drawFrame(Canvas& canvas, int index, double atX, double atY);

    /// A slice's pivot in the current frame, from the top-left corner of the sprite's box, before any flip or rotation.
    /// Nothing if that frame has no such slice.
    std::optional<Point> slicePoint(std::string_view name) const;

    const SpriteSheet& sheet() const { return sheet_; }

protected:
    SpriteSheet& ownSheet() { return sheet_; }
    /// How many ticks the current frame has been shown for.
    double& shownFor() { return shownFor_; }
    /// Plays a clip from its start.
    void start(const Animation& clip);
    /// Notes that the game has asked for a clip, and says whether it also did in this tick or the last.
    bool noteRequest();

private:
    void stepSprite() override { updateAnimation(); }
    int lastFrame() const;
    /// Moves on by a frame; false at the end.
    bool advance();
    const SpriteSheet::Frame& frame(int index);
    void showFrame(int index);
    /// From the pixels of its frames to those of its box.
    Point scaled(Point inFrame) const;

    SpriteSheet sheet_;
    std::function<void(Sprite&)> then_;
    Point shownSize_;     // of the frame that `width` and `height` stand for
    double shownFor_ = 0; // ticks
    int imageFrame_ = 0;
    int passesDone_ = 0;
    int stepsSinceRequest_ = 0;
    bool finished_ = false;
    std::optional<std::uint64_t> steppedIn_;
};

/// A sprite with named clips. It holds its first frame until one is played.
class AnimatedSprite : public Sprite {
public:
    AnimatedSprite(const Image& picture, int frameWidth, int frameHeight, double x = 0, double y = 0);
    AnimatedSprite(std::string_view path, int frameWidth, int frameHeight, double x = 0, double y = 0)
        : AnimatedSprite(Image(path), frameWidth, frameHeight, x, y) {}
    /// Takes its clips from the sheet.
    explicit AnimatedSprite(SpriteSheet sheet, double x = 0, double y = 0);

    /// Adds a clip of the frames `first` to `last`, each shown for `speed` ticks. A clip that does not loop pauses on
    /// its last frame.
    void addAnimation(std::string_view name, int first, int last, double speed, bool loops = true);
    /// Starts a clip. The current clip goes on, so this may be called in every tick, and a finished one then holds its
    /// last frame. After a gap in the calls, a stopped clip resumes and a finished one plays again. `restart` always
    /// goes back to the start.
    void playAnimation(std::string_view name, bool restart = false);
    const std::string& currentAnim() const { return currentAnim_; }
    const SpriteSheet::Animations& animations() const { return sheet().animations(); }

private:
    std::string currentAnim_;
};

} // namespace limner
