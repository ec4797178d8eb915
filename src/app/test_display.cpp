#include <limner/test_display.hpp>

#include "display_parts.hpp"
#include "strings.hpp"

#include <limner/report.hpp>

#include <algorithm>
#include <cstdlib>

namespace limner {
namespace {

DisplayOptions forTests(DisplayOptions options) {
    options.headless = true;
    options.seed = options.seed.value_or(0);
    return options;
}

/// In words; empty if there is none.
std::string differenceOf(const Picture& actual, const Bitmap& expected, int tolerance) {
    const auto sizeOf = [](const auto& picture) {
        return std::to_string(picture.width) + "x" + std::to_string(picture.height);
    };
    if (sizeOf(actual) != sizeOf(expected)) return "it is " + sizeOf(actual) + "; expected " + sizeOf(expected);

    std::int64_t count = 0;
    std::string first;
    for (int i = 0; i < actual.width * actual.height; ++i) {
        const Color a = actual.pixels[i];
        const Color b = colorWithBytes(expected.pixels[i]);
        if (std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > tolerance && count++ == 0)
            first = std::to_string(i % actual.width) + ", " + std::to_string(i / actual.width);
    }
    return count == 0 ? "" : std::to_string(count) + " pixels differ, the first at (" + first + ")";
}

} // namespace

TestDisplay::TestDisplay(const DisplayOptions& options)
    : Display(std::make_unique<DisplayParts>(forTests(options), 0, nullptr, Loop::Saves::InMemory)) {}

bool TestDisplay::ticks(int count) {
    for (; count > 0 && !parts_->ended(); --count) parts_->loop.tick(*this, update);
    return !parts_->ended();
}

bool TestDisplay::until(const std::function<bool()>& done, int most) {
    for (; !done(); ticks())
        if (most-- <= 0 || parts_->ended()) return false;
    return true;
}

bool TestDisplay::playToEnd() {
    const ReplayController& replays = parts_->loop.replays;
    if (parts_->settings.display.replay.empty()) report("playToEnd() has nothing to play: the options name no replay");
    while (replays.playing() && ticks()) {
    }
    if (replays.playing() && !replays.finished()) report("the game stopped when it had " + replays.progress());
    return replays.finished() && !replays.failed();
}

void TestDisplay::send(const InputEvent& input) {
    parts_->loop.replays.input(*this, input);
}

void TestDisplay::tap(Key key) {
    hold(key);
    release(key);
    ticks();
}

void TestDisplay::type(std::string_view text) {
    for (const char byte : text) send(event::Typed{byte});
    ticks();
}

void TestDisplay::click(Point at, MouseButton button) {
    send(event::MouseMove{at});
    send(event::MouseChange{button, true});
    send(event::MouseChange{button, false});
    ticks();
}

bool TestDisplay::looksLike(std::string_view path, int tolerance) {
    std::string found(path);
    std::string problem;
    try {
        found = locateFile(found);
        problem = differenceOf(picture(), readImage(found), tolerance);
    } catch (const Error& error) {
        problem = error.what();
    }
    if (problem.empty()) return true;

    const std::string seen = found.substr(0, found.size() - (found.ends_with(".png") ? 4 : 0)) + ".new.png";
    report("the picture is not " + inQuotes(path) + ": " + problem +
           (screenshot(seen) ? ". It is in \"" + seen + "\"" : ""));
    return false;
}

} // namespace limner
