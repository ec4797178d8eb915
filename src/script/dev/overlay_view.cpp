// The overlay, for js/dev/overlay.ts, which draws it on a canvas of its own.
#include "frame.hpp"
#include "overlay.hpp"
#include "stage.hpp"
#include "taping.hpp"
#include "web/input.hpp"

namespace limner::script {
namespace {

struct OverlayView {
    Overlay overlay;
    std::vector<double> figures;
};

OverlayView& overlayView() {
    static OverlayView& one = *new OverlayView;
    return one;
}

/// Appends a command's kind, its line's width or 0, a count, and so many numbers. The kinds are js/dev/overlay.ts's.
struct Flattener {
    enum class Kind : std::uint8_t { Box, Circle, Polygon, Text, Other };

    const Recording& recording;
    std::vector<double>& out;

    void put(Kind kind, std::optional<double> lineWidth, std::initializer_list<double> values, std::size_t more = 0) {
        out.insert(out.end(),
                   {static_cast<double>(kind), lineWidth.value_or(0), static_cast<double>(values.size() + more)});
        out.insert(out.end(), values);
    }
    void operator()(const command::Box& c) {
        put(Kind::Box, c.lineWidth, {c.rect.x, c.rect.y, c.rect.width, c.rect.height});
    }
    void operator()(const command::Circle& c) { put(Kind::Circle, c.lineWidth, {c.center.x, c.center.y, c.radius}); }
    void operator()(const command::Polygon& c) {
        put(Kind::Polygon, c.lineWidth, {}, 2 * c.points.count);
        for (const auto [x, y] : recording.pointsOf(c.points)) out.insert(out.end(), {x, y});
    }
    void operator()(const command::Text& c) {
        put(Kind::Text, {}, {c.at.x, c.at.y, c.style.font.size}, c.chars.count);
        for (const unsigned char letter : recording.textOf(c.chars)) out.push_back(letter);
    }
    void operator()(const auto& /*unused by the overlay*/) { put(Kind::Other, {}, {}); }
};

} // namespace

LIMNER_EXPORT(overlayTakes) bool overlayTakes(int kind, int which, bool down) {
    return overlayView().overlay.consumes(inputFrom(kind, which, down, 0, 0));
}

LIMNER_EXPORT(showOverlay) void showOverlay() {
    overlayView().overlay.show();
}

LIMNER_EXPORT(isOverlayShown) bool isOverlayShown() {
    return overlayView().overlay.shown();
}

LIMNER_EXPORT(isPaused) bool isPaused() {
    return overlayView().overlay.paused();
}

LIMNER_EXPORT(takeSteps) int takeSteps() {
    return overlayView().overlay.takeSteps();
}

LIMNER_EXPORT(noteFrame) void noteFrame(double seconds, double tickSeconds, double drawSeconds) {
    static Compositor::Tally last; // a game that draws for itself is painted only in a frame that has a tick
    const Compositor::Tally tally = std::exchange(painter().compositor().tally, {});
    if (tally.quads > 0 || drawSeconds > 0) last = tally;
    const std::array<std::string_view, 4> names{"canvas", "gl", "cpu", "canvas"};
    overlayView().overlay.addFrame({seconds, tickSeconds, drawSeconds, last.quads, last.drawCalls,
                                    names[static_cast<std::size_t>(last.batchedBy)]});
}

LIMNER_EXPORT(noteNetwork)
void noteNetwork(bool connected, double ping, double delay, double bytesIn, double bytesOut) {
    world().internals().network = {world().frameNo(), connected, ping, delay, bytesIn, bytesOut, 0};
}

/// Answers with doubles. Each command has a transform to the canvas's pixels, a colour, and what Flattener gives.
LIMNER_EXPORT(drawOverlay) void drawOverlay(double scale, double progress) {
    auto& [overlay, out] = overlayView();
    const Recording& recording = overlay.draw(world(), {scale, progress}, tape().progress()).recording();
    out.clear();
    for (const auto& [state, color, what] : recording.commands) {
        const auto [across, down, origin] = state.fixed ? state.transform : painter().worldToPixels() * state.transform;
        out.insert(out.end(), {across.x, across.y, down.x, down.y, origin.x, origin.y, 1.0 * bytesOf(color)});
        std::visit(Flattener{recording, out}, what);
    }
    answerBytes({reinterpret_cast<const char*>(out.data()), out.size() * sizeof(double)});
}

} // namespace limner::script
