#include "display_parts.hpp"
#include "strings.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {
namespace {

WorldOptions worldOptions(const DisplayParts& parts) {
    const DisplayOptions& options = parts.settings.display;
    return {options.width, options.height, options.tickRate, parts.loop.seed()};
}

} // namespace

DisplayParts::DisplayParts(const DisplayOptions& options, int argc, const char* const* argv, Loop::Saves saves)
    : commandLine(argc, argv), settings(options, commandLine), loop(settings.display, saves) {
    if (settings.isCheck) expectGameStart(argv[0]);
    if (settings.showOverlay) loop.overlay.show();
    presenter.unpaced = settings.isUnpaced();
}

std::shared_ptr<const Pace> DisplayParts::pace() const {
    return world->internals().stack.pace();
}

Display::Display(const DisplayOptions& options, int argc, const char* const* argv)
    : Display(std::make_unique<DisplayParts>(options, argc, argv, Loop::Saves::Stored)) {}

Display::Display(std::unique_ptr<DisplayParts> parts)
    : World(worldOptions(*parts)), save(parts->loop.saves), parts_(std::move(parts)) {
    internals().media = &parts_->presenter.media();
    parts_->world = this;
    GameTime::running = parts_.get();
    if (parts_->workers.size() > 1) internals().workers = &parts_->workers;
}

Display::~Display() {
    if (internals().realTicks > 0) noteGameStart(); // by the game's own calls of step()
    if (GameTime::running == parts_.get()) GameTime::running = nullptr;
    internals().media = nullptr;
    internals().workers = nullptr;
}

void Display::backgroundColor(Color color) {
    lgradient(Side::Bottom, color, color);
}

void Display::lgradient(Side towards, Color from, Color to) {
    if (towards == Side::Center) std::swap(from, to);
    parts_->presenter.painter().background().set(towards, from, to);
}

void Display::rgradient(Color center, Color corners) {
    parts_->presenter.painter().background().set(Side::Center, center, corners);
}

void Display::fullScreen() {
    parts_->settings.display.fullScreen = true;
    if (Window* window = parts_->presenter.window()) window->setFullScreen(true);
}

void Display::exitScreen() {
    parts_->settings.display.fullScreen = false;
    if (Window* window = parts_->presenter.window()) window->setFullScreen(false);
}

bool Display::isFullScreen() const {
    return parts_->presenter.window() ? parts_->presenter.window()->isFullScreen()
                                      : parts_->settings.display.fullScreen;
}

void Display::setTitle(std::string_view title) {
    std::string& kept = parts_->settings.display.title;
    if (kept == title) return;
    kept = title;
    if (Window* window = parts_->presenter.window()) window->setTitle(kept);
}

void Display::setIcon(const Image& image) {
    parts_->presenter.setIcon(image);
}

void Display::setWindowSize(int width, int height) {
    if (std::min(width, height) >= 1 && std::max(width, height) <= maxSide)
        return parts_->presenter.setWindowSize(width, height);
    report("setWindowSize() was given " + std::to_string(width) + "x" + std::to_string(height) +
           ", and did nothing; expected sides from 1 to " + std::to_string(maxSide));
}

void Display::setVsync(bool on) {
    parts_->settings.display.vsync = on;
}

bool Display::vsync() const {
    return parts_->settings.display.vsync;
}

double Display::fps() const {
    return parts_->pacer.fps();
}

Renderer Display::renderer() const {
    return parts_->presenter.renderer();
}

Point Display::imageSize(const Image& image) {
    return parts_->presenter.painter().images().size(image);
}

Picture Display::picture() try {
    const Bitmap bitmap = parts_->presenter.capture(*this, parts_->loop);
    Picture result{bitmap.width, bitmap.height, std::vector<Color>(bitmap.pixels.size())};
    std::transform(bitmap.pixels.begin(), bitmap.pixels.end(), result.pixels.begin(), colorWithBytes);
    return result;
} catch (const Error& error) {
    report(std::string("cannot take a picture: ") + error.what());
    return {};
}

bool Display::screenshot(std::string_view path) try {
    writePng(parts_->presenter.capture(*this, parts_->loop), std::string(path));
    return true;
} catch (const Error& error) {
    report("cannot save the screenshot " + inQuotes(path) + ": " + error.what());
    return false;
}

bool Display::flag(std::string_view name, std::string_view help) {
    const bool given = parts_->commandLine.flag(name, help);
    return parts_->loop.replays.numberFlag(name, given ? std::optional(1) : std::nullopt).has_value();
}

int Display::option(std::string_view name, int fallback, int least, int most, std::string_view help) {
    const auto value = parts_->loop.replays.numberFlag(name, parts_->commandLine.integer(name, least, most, help));
    return value && *value >= least && *value <= most ? *value : fallback;
}

std::string Display::option(std::string_view name, std::string_view fallback, std::string_view help) {
    const auto value = parts_->commandLine.text(name, "TEXT", help);
    parts_->loop.replays.textFlag(name, value);
    return value.value_or(std::string(fallback));
}

std::vector<std::string> Display::args() {
    return parts_->commandLine.rest();
}

} // namespace limner
