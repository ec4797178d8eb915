#pragma once

#include "formats.hpp"
#include "node.hpp"

#include <vector>

// The parts of the JSON that Aseprite and TexturePacker export.
namespace limner {

/// A frame, and what an atlas may say of its pivot, in pixels.
struct PackedFrame : SpriteSheet::Frame {
    std::optional<Point> pivot;
};

/// Throws an Error if there is no such child.
const Node& requiredChild(const Node& parent, std::string_view name);
/// From "x", "y", "w" and "h".
PixelRect rectOf(const Node& node, int least);
/// Adds the frames of one image. `page` has its "image" and "size", and is part of `file`.
void addFrames(const Node& listed, const Node& page, const std::string& file, const Files& files,
               std::vector<PackedFrame>& to);

/// A frame's name, such as "run_07.png", taken apart at the number that it ends in.
struct NumberedName {
    explicit NumberedName(std::string_view name);

    std::string_view stem;
    int number = -1; ///< If there is none.
};

/// Turns Aseprite's tags into clips, and adds its slices. One named "hitbox" becomes the hit box.
void addTagsAndSlices(const Node& meta, const std::string& file, SpriteSheet& sheet);

} // namespace limner
