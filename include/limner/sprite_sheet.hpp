#pragma once

#include <limner/geometry.hpp>
#include <limner/image.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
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

/// A marked part of a frame, such as a hand or a blade, in pixels from the top-left corner of the frame's box.
struct SheetSlice {
    Rect box;
    Point pivot;
};

/// The frames of an animation or an atlas, and its named clips. Copies are cheap, and a change to one leaves the others
/// alone. Display::loadSheet() makes one from Aseprite's or TexturePacker's JSON.
class SpriteSheet {
public:
    static constexpr int maxFrames = 65536;

    struct Frame {
        Image image;
        double ms = 100;
        Point size{};       ///< In pixels. A frame that is given none has its sheet's frameSize().
        std::string name{}; ///< As its atlas has it, such as "hero/run_01.png".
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
    /// The frame of that name. A missing one is reported, and gives an empty frame.
    const Frame& frame(std::string_view name) const;
    /// The index of the first frame of that name, whose extension may be left out; or -1, with a report.
    int frameNamed(std::string_view name) const;
    /// A copy of the sheet whose sprites have only that part of a frame as their box, such as a hero's feet. They
    /// collide, flip and rotate by that part, and the rest of the image is drawn round it.
    SpriteSheet withHitBox(const PixelRect& part) const;
    /// Extends a grid to at least that many frames.
    void extendTo(int frameCount);

    void addAnimation(std::string_view name, Animation clip);
    const Animations& animations() const;

    /// Gives a slice its place from that frame on, until a later frame has another. With none, it ends there.
    void setSlice(std::string_view name, int fromFrame, const std::optional<SheetSlice>& slice);
    /// Where a slice is in a frame, if it is there at all.
    std::optional<SheetSlice> slice(std::string_view name, int index) const;

private:
    using Slices = std::map<std::string, std::map<int, std::optional<SheetSlice>>, std::less<>>;

    std::shared_ptr<const std::vector<Frame>> frames_;
    std::shared_ptr<Animations> clips_;
    std::shared_ptr<const std::map<std::string, int, std::less<>>> names_;
    std::shared_ptr<Slices> slices_;
    Point frameSize_;
    Image whole_; // of a grid
    SheetGrid grid_;
    int count_ = 0;
};

} // namespace limner
