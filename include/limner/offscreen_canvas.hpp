#pragma once

#include <limner/canvas.hpp>
#include <limner/picture.hpp>

#include <memory>

namespace limner {

class Display;

/// A canvas that keeps what is drawn on it, and can be used as an image. It starts transparent. Its transform and
/// other settings last until they are changed.
class OffscreenCanvas : public Canvas {
public:
    /// The size has an Image's limits.
    OffscreenCanvas(Display& display, int width, int height);
    ~OffscreenCanvas() override;

    /// An image that always shows what the canvas holds. It may outlive the canvas, and may be drawn on it.
    Image image() const;
    /// A copy of its pixels.
    Picture picture();
    /// Replaces every pixel, whatever the settings are.
    void clear(Color color = Color::transparent());

private:
    struct State;
    std::shared_ptr<State> state_;
};

} // namespace limner
