#pragma once

#include <limner/color.hpp>
#include <limner/geometry.hpp>

#include <memory>
#include <span>
#include <string_view>
#include <utility>

namespace limner {

struct ImageSource;

/// A shared handle to an image. Copies are cheap, and the pixels live as long as any copy.
class Image {
public:
    /// The longest side that an image may have.
    static constexpr int maxSide = 16384;
    static constexpr int maxPixels = 8192 * 8192; ///< The most pixels that an image may have.

    /// An empty image, which draws nothing.
    Image() = default;
    /// Names a PNG, JPEG, GIF, BMP or WebP file, which a display reads once, when it first needs it. A relative
    /// path starts beside the program, or else in the working directory. A file that fails shows as a red box.
    explicit Image(std::string_view path);
    /// The same, with every pixel of one colour made transparent.
    Image(std::string_view path, Color clear);
    /// Copies `width * height` pixels, row by row from the top.
    Image(int width, int height, std::span<const Color> pixels);

    /// A part of this image, such as one frame of a sheet. Neighbouring pixels never bleed into it.
    Image region(int x, int y, int width, int height) const;
    /// This image as a frame for any size: its corners keep their size, and its sides and middle stretch. The numbers
    /// are the borders' widths.
    Image nineSlice(int left, int top, int right, int bottom) const;
    /// This image repeated at its own size, to fill whatever it is drawn over.
    Image tiled() const;

    /// Replaces all the pixels, or those of `area`, of an image that was made from pixels. Every copy and region of it
    /// shows the change.
    void setPixels(std::span<const Color> pixels);
    void setPixels(const PixelRect& area, std::span<const Color> pixels);

    explicit operator bool() const { return source_ != nullptr; }
    friend bool operator==(const Image&, const Image&) = default;

    /// For the engine's own use.
    const ImageSource* source() const { return source_.get(); }
    /// For the engine's own use.
    explicit Image(std::shared_ptr<const ImageSource> source) : source_(std::move(source)) {}

private:
    std::shared_ptr<const ImageSource> source_;
};

} // namespace limner
