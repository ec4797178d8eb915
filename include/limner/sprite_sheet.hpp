#pragma once

#include <limner/geometry.hpp>
#include <limner/image.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace limner {

/// The order of an animation's frames. Each direction of a ping-pong counts as one pass.
enum class Direction : std::uint8_t { Forward, Reverse, PingPong, PingPongReverse };

/// A clip: a range of a sheet's frames, and how to play them.
struct Animation {
    int first = 0;
    int last = 0;
    double speed = 0; ///< Ticks for each frame; 0 takes the frames' own times.
    bool loop = true;
    Direction direction = Direction::Forward;
    int passes = 1; ///< How many times it plays, if it does not loop.
};

/// Frames of one size in rows, as many to a row as fit the image.
struct SheetGrid {
    int frameWidth = 0;
    int frameHeight = 0;
    int margin = 0;  ///< Pixels before the first row and column.
    int spacing = 0; ///< Pixels between frames.
};

/// The frames of an animation, and its named clips. Copies are cheap, and a change to one leaves the others alone.
/// Display::loadSheet() makes one from Aseprite's JSON.
class SpriteSheet {
public:
    static constexpr int maxFrames = 65536;

    struct Frame {
        Image image;
        double ms = 100;
    };
    using Animations = std::map<std::string, Animation, std::less<>>;

    SpriteSheet() = default;
    SpriteSheet(const Image& image, const SheetGrid& grid, int frameCount);
    /// `frameSize` is the size that sprites start with.
    SpriteSheet(std::vector<Frame> frames, Point frameSize);

    int count() const;
    Point frameSize() const { return frameSize_; }
    /// One frame. An index out of range is reported, and gives an empty frame.
    const Frame& frame(int index) const;
    /// A copy of the sheet whose sprites have only that part of a frame as their box, such as a hero's feet. They
    /// collide, flip and rotate by that part, and the rest of the image is drawn round it.
    SpriteSheet withHitBox(const PixelRect& part) const;
    /// Extends a grid to at least that many frames.
    void extendTo(int frameCount);

    void addAnimation(std::string_view name, Animation clip);
    const Animations& animations() const;

private:
    std::shared_ptr<const std::vector<Frame>> frames_;
    std::shared_ptr<Animations> clips_;
    Point frameSize_;
    Image whole_; // of a grid
    SheetGrid grid_;
    int count_ = 0;
};

} // namespace limner
