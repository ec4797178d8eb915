#pragma once

#include "bound/limn.hpp"
#include "cpu/cpu_renderer.hpp"
#include "gl/gl_renderer.hpp"

#include <optional>
#include <span>

namespace limner::script {

/// Puts quads on a canvas that the game draws on too. A batch has a price that only a long run repays, so a short one
/// is sketched, as are images that the page may not read.
class Compositor {
public:
    /// What it has drawn, for the overlay. Each quad that is sketched is a call of Canvas 2D.
    struct Tally {
        std::size_t quads = 0;
        int drawCalls = 0;
        PageRenderer batchedBy = PageRenderer::Canvas;
    } tally;

    void beginFrame(int width, int height, PageRenderer renderer);
    void show(std::span<const Quad> quads);

private:
    // batch.cpp
    /// Fills the batch from the front of `quads`, up to the first image that cannot be in the atlas.
    void gather(std::span<const Quad> quads);
    /// Undoes premultiplying, four pixels at a time, so it may touch three more.
    static void straighten(std::span<Pixel> pixels);

    // compositor.cpp
    /// Whether there is a WebGL canvas of this size that is worth using.
    bool readyGl();
    /// Makes the batch one pass, which draws that part of the canvas.
    void frameBatch(const PixelRect& part);
    void sketchAll(std::span<const Quad> quads);
    /// Whether a run is for a batch however short it is.
    bool mustBatch(std::span<const Quad> run) const;
    /// Shows the run that was gathered. False if it is too little to be worth it.
    bool showBatch(std::span<const Quad> run);

    DrawList batch_;
    int width_ = 0;
    int height_ = 0;
    PageRenderer renderer_ = PageRenderer::Auto;

    CpuRenderer cpu_;
    std::vector<Pixel> pixels_;
    std::optional<GlRenderer> gl_;
    std::optional<std::pair<int, bool>> glChosenFor_; // the context's number, and whether it might be emulated
};

} // namespace limner::script
