#include "overlay.hpp"

#include "hit_boxes.hpp"
#include "recording.hpp"
#include "strings.hpp"

#include <limner/particles.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace limner {
namespace {

constexpr Color tickColor{90, 170, 255};
constexpr Color drawColor{110, 220, 130};
constexpr Color waitColor{255, 255, 255, 45};
constexpr Color lateColor{255, 90, 90};

std::string tenths(double value) {
    const std::int64_t count = std::llround(value * 10);
    return std::to_string(count / 10) + "." + std::to_string(count % 10);
}

std::string counted(std::size_t count, const char* noun) {
    return std::to_string(static_cast<std::int64_t>(count)) + " " + noun + (count == 1 ? "" : "s");
}

} // namespace

bool Overlay::consumes(const InputEvent& input) {
    if (std::holds_alternative<event::FocusLost>(input)) held_ = {};
    const auto* change = std::get_if<event::KeyChange>(&input);
    if (!change) return false;
    const auto [key, down] = *change;
    if (key != Key::F3 && key != Key::F4 && key != Key::F8 && key != Key::F9) return false;

    const bool pressed = !std::exchange(held_[static_cast<std::size_t>(key)], down) && down;
    if (key == Key::F3) {
        shown_ = shown_ != pressed;
        paused_ = paused_ && shown_;
        return false; // a game may have its own use for it
    }
    if (!shown_ || !down) return false;
    if (key == Key::F4) boxes_ = boxes_ != pressed;
    if (key == Key::F8) paused_ = paused_ != pressed;
    if (key == Key::F9 && std::exchange(paused_, true)) ++steps_;
    return true;
}

int Overlay::takeSteps() {
    return std::exchange(steps_, 0);
}

void Overlay::addFrame(const Frame& frame) {
    frames_[frameCount_++ % historyLength] = frame;
}

std::string Overlay::statsText(const World& world) {
    Frame sum;
    double worst = 0;
    const std::size_t count = std::clamp<std::size_t>(frameCount_, 1, historyLength);
    for (std::size_t i = 0; i < count; ++i) {
        sum.seconds += frameAgo(i).seconds;
        sum.tickSeconds += frameAgo(i).tickSeconds;
        sum.drawSeconds += frameAgo(i).drawSeconds;
        worst = std::max(worst, frameAgo(i).seconds);
    }
    const auto mean = [count](double seconds) { return tenths(1000 * seconds / static_cast<double>(count)); };

    WorldState& state = world.internals();
    const StaticScene* statics = state.findStatic(world.fake.scene);
    std::size_t particles = 0;
    state.planes.forEach<ParticleSystem>(world.scene, [&](const ParticleSystem& each) { particles += each.count(); });

    const Frame& last = frameAgo(0);
    return std::to_string(sum.seconds > 0 ? std::llround(static_cast<double>(count) / sum.seconds) : 0) +
           " fps, worst frame " + tenths(1000 * worst) + " ms\n" + //
           "tick " + mean(sum.tickSeconds) + " ms, draw " + mean(sum.drawSeconds) + " ms\n" +
           counted(world.count(), "object") + ", " +
           std::to_string(static_cast<std::int64_t>(statics ? statics->scene.count() : 0)) + " static, " +
           counted(particles, "particle") + "\n" + //
           std::string(last.renderer) + ": " + counted(last.quads, "quad") + ", " +
           counted(last.drawCalls, "draw call") + "\n" + networkText(world) + //
           (paused_ ? "paused after tick " : "tick ") + std::to_string(static_cast<std::int64_t>(world.frameNo()));
}

std::string Overlay::networkText(const World& world) {
    const std::optional<NetworkStats>& now = world.internals().network;
    if (now && !now->connected) return "not connected\n";
    if (!now || now->tick + 1 < world.frameNo()) return {};
    if (const double seconds = static_cast<double>(now->tick - secondAgo_.tick) * world.deltaTime(); seconds >= 1) {
        bytesASecond_ = {std::max(now->bytesIn - secondAgo_.bytesIn, 0.0) / seconds,
                         std::max(now->bytesOut - secondAgo_.bytesOut, 0.0) / seconds};
        secondAgo_ = *now;
    }
    return "ping " + std::to_string(std::llround(now->ping)) + " ms, others " +
           std::to_string(std::llround(now->delay)) + " ms behind\n" + "in " + tenths(bytesASecond_.x / 1000) +
           ", out " + tenths(bytesASecond_.y / 1000) + " kB/s, " + counted(now->corrections, "correction") + "\n";
}

/// A bar for each frame, the newest on the right. The line across the middle is the length of a tick.
void Overlay::drawGraph(const Rect& box, double tickLength) {
    const double barWidth = box.width / historyLength;
    for (std::size_t i = 0; i < std::min(frameCount_, historyLength); ++i) {
        const Frame& frame = frameAgo(i);
        const auto bar = [&](double seconds, Color color) {
            const double height = box.height * std::min(seconds / (2 * tickLength), 1.0);
            canvas_.fillRect(box.right() - static_cast<double>(i + 1) * barWidth, box.bottom() - height, barWidth,
                             height, color);
        };
        bar(frame.seconds, frame.seconds > 1.5 * tickLength ? lateColor : waitColor);
        bar(frame.tickSeconds + frame.drawSeconds, drawColor);
        bar(frame.tickSeconds, tickColor);
    }
    canvas_.fillRect(box.x, box.center().y, box.width, 1, Color::white().withAlpha(0.6));
}

const Canvas& Overlay::draw(const World& world, const Screen& screen, const std::string& status) {
    canvas_.recording().clear();
    static_cast<CanvasState&>(canvas_) = {};
    // The overlay is sized by the screen, since a canvas may be only a few dozen pixels high.
    const double unit = std::max(1.0, std::round(world.height() * screen.scale / 800)) / screen.scale;
    if (boxes_) drawHitBoxes(canvas_, world, 1 - screen.progress, unit);

    canvas_.fixed = true;
    canvas_.transform = Transform::scaling(unit, unit);
    constexpr double margin = 8;
    constexpr double lineHeight = 15;
    constexpr Rect graph{2 * margin, 2 * margin, 2 * historyLength, 40};
    const std::string text = statsText(world) + (status.empty() ? "" : "\n" + status);
    const auto lines = static_cast<double>(std::count(text.begin(), text.end(), '\n') + 2);
    canvas_.fillRect(margin, margin, graph.width + 2 * margin, graph.height + 3 * margin + lines * lineHeight,
                     Color(12, 14, 24, 215));
    drawGraph(graph, world.deltaTime());

    const TextStyle style{.font = Font(12, "sans-serif"), .baseline = Baseline::Top};
    double y = graph.bottom() + margin;
    for (std::string_view rest = text; !rest.empty(); y += lineHeight)
        canvas_.drawText(takeUntil(rest, "\n"), graph.x, y, Color::white(), style);
    canvas_.drawText(paused_ ? "F4 boxes    F8 go on    F9 step" : "F4 boxes    F8 pause    F9 step", graph.x, y + 2,
                     Color(160, 170, 200), style);
    return canvas_;
}

} // namespace limner
