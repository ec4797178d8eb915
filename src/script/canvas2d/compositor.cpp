#include "compositor.hpp"

#include "gl/web_gl.hpp"
#include "page_images.hpp"
#include "sketch.hpp"
#include "strings.hpp"

namespace limner::script {

/// Directs the GL calls to the page's WebGL context. Gives a number that changes when it is restored, or 0 for none.
LIMNER_IMPORT(openGl) int openGl();
LIMNER_IMPORT(resizeGl) void resizeGl(int width, int height);
LIMNER_IMPORT(showGl) void showGl();

/// With straight alpha.
LIMNER_IMPORT(showPixels) void showPixels(const Pixel* pixels, int x, int y, int width, int height);

namespace {

/// Fewer quads are sketched sooner than a canvas is copied.
constexpr std::size_t shortestRun = 200;
/// Sketching a quad takes as long as the cpu renderer does to clear and hand over so many pixels.
constexpr int pixelsPerSketch = 1000;

/// Whether Canvas 2D would draw it wrongly.
bool needsBatch(const Quad& quad) {
    if (isTextured(quad.primitive))
        return quad.color != (quad.color >> 24) * 0x01010101 || pageImages().isCoreOnly(quad.page);
    const bool isRing = quad.primitive == Primitive::Ellipse && quad.source[0] != 0;
    return isRing || quad.color >> 24 == 0; // or it is additive
}

} // namespace

void Compositor::sketchAll(std::span<const Quad> quads) {
    tally.drawCalls += static_cast<int>(quads.size());
    for (const Quad& quad : quads) sketch(quad);
}

void Compositor::beginFrame(int width, int height, PageRenderer renderer) {
    width_ = width;
    height_ = height;
    renderer_ = renderer;
    if (batch_.atlas.resetIfNeeded()) pageImages().forgetPlaces();
}

bool Compositor::mustBatch(std::span<const Quad> run) const {
    return renderer_ != PageRenderer::Auto || std::any_of(run.begin(), run.end(), needsBatch);
}

void Compositor::show(std::span<const Quad> quads) {
    constexpr int largestArea = 4096 * 4096;
    tally.quads += quads.size();
    if (renderer_ == PageRenderer::Canvas || width_ * height_ > largestArea ||
        (quads.size() < shortestRun && !mustBatch(quads)))
        return sketchAll(quads);
    while (!quads.empty()) {
        gather(quads);
        const auto run = quads.first(std::max<std::size_t>(batch_.quads.size(), 1));
        if (batch_.quads.empty() || !showBatch(run)) sketchAll(run);
        quads = quads.subspan(run.size());
    }
}

bool Compositor::readyGl() {
    const std::pair wanted{openGl(), renderer_ == PageRenderer::Gl};
    if (wanted.first == 0) return false;
    if (std::exchange(glChosenFor_, wanted) != wanted) {
        gl_.reset();
        try {
            const GlFunctions gl = GlFunctions(webGlFunction);
            if (wanted.second || !isEmulatedGl(gl.text(GL_RENDERER))) gl_.emplace(gl);
        } catch (const Error& error) {
            report(std::string("drawing without WebGL: ") + error.what());
        }
    }
    if (gl_) resizeGl(width_, height_);
    return gl_.has_value();
}

void Compositor::frameBatch(const PixelRect& part) {
    batch_.width = part.width;
    batch_.height = part.height;
    const Destination all{frameTarget, {-part.x, -part.y, width_, height_}, {0, 0, part.width, part.height}};
    batch_.passes.assign(1, {all, load::Clear(), 0, batch_.quads.size()});
}

bool Compositor::showBatch(std::span<const Quad> run) {
    if (run.size() < shortestRun && !mustBatch(run)) return false;
    if (renderer_ != PageRenderer::Cpu && readyGl() && gl_) {
        frameBatch({0, 0, width_, height_});
        auto& gl = gl_.value();
        gl.render(batch_, 0, 0, width_, height_);
        tally.drawCalls += gl.drawCalls();
        tally.batchedBy = PageRenderer::Gl;
        showGl();
        return true;
    }

    const auto [x, y, width, height] = boundsOf(batch_.quads, {0, 0, width_, height_});
    const int area = width * height;
    if (area == 0 || (std::ssize(run) < area / pixelsPerSketch && !mustBatch(run))) return false;

    frameBatch({x, y, width, height});
    pixels_.resize(std::max<std::size_t>(pixels_.size(), area + 3));
    cpu_.render(batch_, {pixels_.data(), width});
    tally.batchedBy = PageRenderer::Cpu;
    straighten({pixels_.data(), static_cast<std::size_t>(area)});
    showPixels(pixels_.data(), x, y, width, height);
    return true;
}

} // namespace limner::script
