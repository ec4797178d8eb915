#pragma once

#include "cpu/cpu_renderer.hpp"
#include "painter.hpp"

#include <memory>
#include <vector>

namespace limner {

/// Draws a canvas's commands into an image's pixels, always with the cpu renderer. They are then safe from a lost GL
/// context, can be read at once, and do not depend on which ticks are shown.
class Rasterizer {
public:
    /// A canvas, and the image that it draws in.
    struct Job {
        const Canvas& canvas;
        Image image;
        bool isWaiting = false; ///< For a browser to load an image or a font that its commands use.
    };

    Rasterizer(std::shared_ptr<Media> media, bool pixelArt) : media_(std::move(media)), pixelArt_(pixelArt) {}

    /// Draws the recorded commands and forgets them, or has them wait.
    void flush(const std::shared_ptr<Job>& job);
    /// Flushes each job that is waiting.
    void retry();
    void unloadImage(std::string_view path) { painter_.unloadImage(path); }

private:
    std::shared_ptr<Media> media_;
    bool pixelArt_;
    Painter painter_{*media_};
    CpuRenderer renderer_;
    std::vector<std::weak_ptr<Job>> waiting_;
};

} // namespace limner
