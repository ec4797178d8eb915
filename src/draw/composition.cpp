// How a Painter puts a frame together from cameras, layers, lights and effects.

#include "painter.hpp"
#include "world_state.hpp"

#include <algorithm>

namespace limner {
namespace {

constexpr int lowestLayer = std::numeric_limits<int>::min();
constexpr int highestLayer = std::numeric_limits<int>::max();

/// Neighbouring viewports share their edges, and one that reaches the canvas's edge reaches the frame's.
PixelRect pixelsOf(const Rect& screen, const View& view) {
    const auto edge = [&](double at, int size) {
        return static_cast<int>(std::min<double>(std::round(at * view.scale), size));
    };
    const int left = edge(screen.x, view.width);
    const int top = edge(screen.y, view.height);
    return {left, top, edge(screen.right(), view.width) - left, edge(screen.bottom(), view.height) - top};
}

bool fillsCanvas(const Camera& camera, const World& world) {
    return !camera.hidden && camera.screen() == Rect{0, 0, 1.0 * world.width(), 1.0 * world.height()};
}

} // namespace

void Painter::openView(const PixelRect& viewport, const Transform& camera, const Load& load) {
    aim(viewport, camera);
    passes().open({frameTarget, viewport, viewport}, load);
}

void Painter::paintCameras() {
    const PixelRect frame{0, 0, view().width, view().height};
    const Transform mainCamera = world().camera.transform(view().progress);

    // What no camera covers is black, unless the frame keeps its alpha. The display's effects may lift the second
    // clear, and fade or mask that picture over the first.
    const load::Clear blank{premultiplied({0, 0, 0, background_.baseColor().a})};
    openView(frame, mainCamera, blank);
    const PassWriter::Mark start = passes().mark();
    openView(frame, mainCamera, blank);
    paintUnclaimedFixed(lowestLayer, -1);
    for (const Camera* camera : world().internals().cameras)
        if (!camera->hidden) paintCamera(*camera);
    openView(frame, mainCamera);
    paintUnclaimedFixed(0, highestLayer);
    applyEffects(world().effects, start, true);
}

void Painter::paintFront() {
    const WorldState& state = world().internals();
    const Recording& front = state.front.recording();
    if (state.stack.size() == 1 && front.commands.empty()) return;
    openView({0, 0, view().width, view().height}, {});
    for (std::size_t level = 1; level < state.stack.size(); ++level) {
        showLevel(level);
        paintScene();
    }
    useRecording(front);
    for (const Command& command : front.commands) play(command, screenToPixels());
    aim({0, 0, view().width, view().height}, world().camera.transform(view().progress)); // for the overlay
}

void Painter::paintUnclaimedFixed(int firstLayer, int lastLayer) {
    if (fillsCanvas(world().camera, world())) return;
    const Camera* lowest = nullptr; // of those that claim some of these layers
    for (const Camera* each : world().internals().cameras) {
        if (!fillsCanvas(*each, world())) continue;
        if (std::max<int>(each->firstLayer, firstLayer) > std::min<int>(each->lastLayer, lastLayer)) continue;
        if (!lowest || each->firstLayer < lowest->firstLayer) lowest = each;
    }
    if (!lowest) return paintFixed(firstLayer, lastLayer);
    if (firstLayer < lowest->firstLayer) paintFixed(firstLayer, lowest->firstLayer - 1);
    if (lowest->lastLayer < lastLayer) paintUnclaimedFixed(lowest->lastLayer + 1, lastLayer);
}

void Painter::paintFixed(int firstLayer, int lastLayer) {
    paintScene({.firstLayer = firstLayer, .lastLayer = lastLayer, .onlyFixed = true});
}

void Painter::paintCamera(const Camera& camera) {
    const bool isFull = fillsCanvas(camera, world());
    const PixelRect viewport =
        isFull ? PixelRect{0, 0, view().width, view().height} : pixelsOf(camera.screen(), view());
    if (viewport.empty()) return;

    const bool showsBackground = !camera.background && (camera.viewport || &camera == &world().camera);
    const Color base = showsBackground ? background_.baseColor() : camera.background.value_or(Color::transparent());
    const bool opaque = base.a == 255;
    const PassWriter::Mark outside = passes().mark();
    const Transform transform = camera.transform(view().progress);
    openView(viewport, transform, opaque ? Load(load::Clear{premultiplied(base)}) : Load());
    if (showsBackground) background_.paint(writer(), images());
    if (!opaque) writer().fill(0, 0, viewport.width, viewport.height, premultiplied(base));

    const SceneFilter shown{camera.firstLayer, camera.lastLayer, isFull ? highestLayer : lowestLayer};
    const bool isLit = camera.lit.value_or(showsBackground || camera.background);
    if (isLit && camera.firstLayer <= world().lighting.lastLayer && LightMap::isNeeded(world()))
        paintLit(shown, outside, opaque);
    else
        paintScene(shown);

    applyEffects(camera.effects, outside, opaque);
    writer().fill(0, 0, viewport.width, viewport.height, premultiplied(camera.fadeColor(view().progress)));
}

void Painter::paintLit(const SceneFilter& shown, const PassWriter::Mark& since, bool opaque) {
    const int lastLit = std::min<int>(shown.lastLayer, world().lighting.lastLayer);
    paintScene({shown.firstLayer, lastLit, std::min(shown.lastFixedLayer, -1)});
    if (opaque || writer().count() > since.quad) {
        lightMap_.compute(world(), worldToPixels(), writer().width(), writer().height(), behind());
        const RenderTarget light = passes().upload(lightMap_.bitmap());
        const std::size_t quad = writer().count();
        writer().stretch(lightMap_.shape(), {light, lightMap_.bitmap().bounds()}, whitePixel, false);
        writer().setBlend(quad, BlendMode::Multiply);
        passes().release(light);
        // What shows through from the cameras beneath has been lit already.
        if (!opaque) effects_.apply({}, since, {0, 0, writer().width(), writer().height()}, effectContext());
    }
    if (shown.lastFixedLayer >= 0 && lastLit >= 0) paintFixed(std::max(shown.firstLayer, 0), lastLit);
    if (lastLit < shown.lastLayer) paintScene({lastLit + 1, shown.lastLayer, shown.lastFixedLayer});
}

void Painter::endLayer(int layer, const PassWriter::Mark& start) {
    const bool erases = std::exchange(layerErases_, false);
    const auto& all = world().internals().layerEffects;
    if ((!erases && all.empty()) || writer().count() == start.quad) return;

    const auto own = layer == static_cast<std::int16_t>(layer) ? all.find(static_cast<std::int16_t>(layer)) : all.end();
    if (own != all.end() && EffectPainter::isActive(own->second, view().runsShaders))
        applyEffects(own->second, start, false);
    else if (erases)
        effects_.apply({}, start, {0, 0, writer().width(), writer().height()}, effectContext());
}

EffectPainter::Context Painter::effectContext() {
    const double ticks = std::max(static_cast<double>(world().frameNo()) - behind(), 0.0);
    return {view().scale, ticks * world().deltaTime(), worldToPixels(), view().runsShaders};
}

void Painter::applyEffects(const Effects& effects, const PassWriter::Mark& since, bool opaque) {
    if (!EffectPainter::isActive(effects, view().runsShaders) || !supports("an effect")) return;
    EffectPainter::Context context = effectContext();
    context.opaque = opaque;
    context.paintMask = [this](const Component& c) {
        paintSubject(subjectOf(c), toPixelsFor(c), c.alpha, Blend::Normal);
    };
    effects_.apply(effects, since, {0, 0, writer().width(), writer().height()}, context);
}

} // namespace limner
