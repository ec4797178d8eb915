#pragma once

#include "files.hpp"
#include "loop.hpp"
#include "painter.hpp"
#include "rasterizer.hpp"
#include "screen.hpp"
#include "viewport.hpp"

namespace limner {

/// Shows a World in a window, or in memory, and reads that window's input. A call that opens the screen or draws on
/// it may throw an Error.
class Presenter {
public:
    /// The options are read as they are at each call, and must outlive it.
    explicit Presenter(const DisplayOptions& options) : options_(options) {}

    Media& media() const { return *media_; }
    Painter& painter() { return painter_; }
    /// What draws on offscreen canvases. It is made on first use.
    std::shared_ptr<Rasterizer> rasterizer();
    void unloadImage(std::string_view path);

    /// False until the first frame, so that a bad command line never shows a window.
    bool isOpen() const { return screen_ != nullptr; }
    Window* window() const { return screen_ ? screen_->window() : nullptr; }
    /// Until it is open, the one that was asked for.
    Renderer renderer() const { return screen_ ? screen_->renderer() : options_.renderer; }
    const Viewport& viewport() const { return viewport_; }

    /// Opens the screen if need be, and keeps its size in step with the canvas's.
    void open(const World& world);
    /// Gives the loop the window's input. False once the player has asked to quit.
    bool poll(World& world, Loop& loop);
    /// Paints a frame and shows it.
    void present(const World& world, Loop& loop);
    /// The last frame, or a new one if a tick has run since.
    Bitmap capture(const World& world, Loop& loop);

    /// Each takes effect in the next frame, or once the image has loaded.
    void setIcon(const Image& image) { pendingIcon_ = image; }
    void setWindowSize(int width, int height);

    bool unpaced = false; ///< Frames never wait for the screen, whatever the options say.

private:
    void showIcon();
    void paint(const World& world, Loop& loop);
    void passOn(DeviceRequests& requests);

    const DisplayOptions& options_;
    std::shared_ptr<Media> media_ = openMedia();
    Painter painter_{*media_};
    std::shared_ptr<Rasterizer> rasterizer_;

    std::unique_ptr<Screen> screen_;
    std::unique_ptr<Events> events_;
    PixelRect windowSize_; // empty until the game sets it
    PixelRect requestedSize_;
    Image pendingIcon_;
    Viewport viewport_;

    const DrawList* lastFrame_ = nullptr;
    std::uint64_t lastFrameTick_ = 0;
    std::size_t gameQuads_ = 0; // those of the last frame that lie beneath the overlay
};

} // namespace limner
