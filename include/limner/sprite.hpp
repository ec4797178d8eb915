#pragma once

#include <limner/component.hpp>
#include <limner/sprite_sheet.hpp>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace limner {

/// A component whose image runs through the frames of a sheet, by itself, a step in each tick.
class Sprite : public Component {
public:
    int currentFrame = 0;
    int firstFrame = 0;
    int frameCount = 1;
    double frameSpeed = 0; ///< Ticks for each frame; 0 takes the frames' own times.
    bool loop = true;
    bool paused = false;
    Direction direction = Direction::Forward;
    int passes = 1; ///< How often it plays if it does not loop.
    /// Called when it has played to its end: `blast.onComplete = &Component::destroy`.
    std::function<void(Sprite&)> onComplete;

    Sprite(const Image& picture, int frameWidth, int frameHeight, int frames, double speed, double x = 0, double y = 0);
    Sprite(std::string_view path, int frameWidth, int frameHeight, int frames, double speed, double x = 0, double y = 0)
        : Sprite(Image(path), frameWidth, frameHeight, frames, speed, x, y) {}
    /// All of the sheet's frames, for their own times.
    explicit Sprite(SpriteSheet sheet, double x = 0, double y = 0);

    void play() { paused = false; }
    void stop() { paused = true; }
    bool isPlaying() const { return !paused; }
    /// Back to the start, playing or not.
    void reset();
    void gotoFrame(int index);
    int getCurrentFrame() const { return currentFrame; }
    /// Plays from the start, holds the last frame, and then calls `then`, this once, in place of onComplete.
    void playOnce(std::function<void(Sprite&)> then = {});
    void faceLeft() { flipX = true; }
    void faceRight() { flipX = false; }
    /// Takes this tick's step now. Only a sprite that is on no display needs it.
    void updateAnimation();
    /// Draws any frame, at the sprite's size.
    void drawFrame(Canvas& canvas, int index, double atX, double atY);

    const SpriteSheet& sheet() const { return sheet_; }

protected:
    SpriteSheet& ownSheet() { return sheet_; }
    /// How many ticks the current frame has been shown for.
    double& shownFor() { return shownFor_; }
    /// Plays a clip from its start.
    void start(const Animation& clip);

private:
    void stepSprite() override { updateAnimation(); }
    int lastFrame() const;
    /// Moves on by a frame; false at the end.
    bool advance();
    const SpriteSheet::Frame& frame(int index);

    SpriteSheet sheet_;
    std::function<void(Sprite&)> then_;
    double shownFor_ = 0; // ticks
    int imageFrame_ = 0;
    int passesDone_ = 0;
    std::optional<std::uint64_t> steppedIn_;
};

/// A sprite with named clips. It holds its first frame until one is played.
class AnimatedSprite : public Sprite {
public:
    AnimatedSprite(const Image& picture, int frameWidth, int frameHeight, double x = 0, double y = 0);
    AnimatedSprite(std::string_view path, int frameWidth, int frameHeight, double x = 0, double y = 0)
        : AnimatedSprite(Image(path), frameWidth, frameHeight, x, y) {}
    /// With the sheet's clips.
    explicit AnimatedSprite(SpriteSheet sheet, double x = 0, double y = 0);

    /// Frames `first` to `last`, each shown for `speed` ticks. A clip that does not loop ends paused on its last.
    void addAnimation(std::string_view name, int first, int last, double speed, bool loops = true);
    /// Starts a clip, unless it is the current one, so it may be called in every tick.
    void playAnimation(std::string_view name);
    const std::string& currentAnim() const { return currentAnim_; }
    const SpriteSheet::Animations& animations() const { return sheet().animations(); }

private:
    std::string currentAnim_;
};

} // namespace limner
