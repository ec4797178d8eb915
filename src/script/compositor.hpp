#pragma once

#include "cpu/cpu_renderer.hpp"
#include "gl/gl_renderer.hpp"

#include <optional>
#include <span>

namespace limner::script {

/// Puts quads on a canvas that the game draws on too. A batch has a price that only a long run repays, so a short one
/// is sketched, as are images that the page may not read.
class Compositor {
public:
    /// As in js/limn/frame.ts. All but the first are for every run, however short.
    enum class Way : std::uint8_t { Auto, Gl, Cpu, Canvas };

    /// What it has drawn, for the overlay. Each quad that is sketched is a call of Canvas 2D.
    struct Tally {
        std::size_t quads = 0;
        int drawCalls = 0;
        Way batchedBy = Way::Canvas;
    } tally;

    void beginFrame(int width, int height, Way way);
    void show(std::span<const Quad> quads);
    /// Takes up a new context, and says whether it will use it. It throws an Error if that cannot serve.
    bool startGl(bool evenIfEmulated);

private:
    // batch.cpp
    /// Fills the batch from the front of `quads`, up to the first image that cannot be in the atlas.
    void gather(std::span<const Quad> quads);
    /// The part of the canvas that the batch may touch.
    PixelRect covered() const;
    /// Undoes premultiplying, four pixels at a time, so it may touch three more.
    static void straighten(std::span<Pixel> pixels);

    // compositor.cpp
    void sketchAll(std::span<const Quad> quads);
    /// Whether a run is for a batch however short it is.
    bool mustBatch(std::span<const Quad> run) const;
    /// Shows the run that was gathered. False if it is too little to be worth it.
    bool showBatch(std::span<const Quad> run);

    DrawList batch_;
    int width_ = 0;
    int height_ = 0;
    Way way_ = Way::Auto;

    CpuRenderer cpu_;
    std::vector<Pixel> pixels_;
    std::optional<GlRenderer> gl_;
};

} // namespace limner::script
