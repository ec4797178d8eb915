#include "display_impl.hpp"
#include "strings.hpp"
#include "world_state.hpp"

#include <limner/report.hpp>

#include <algorithm>

namespace limner {
namespace {

WorldOptions worldOptions(const DisplayOptions& options) {
    return {options.width, options.height, options.tickRate, options.seed.value_or(0)};
}

} // namespace

Display::Display(const DisplayOptions& options, int argc, const char* const* argv)
    : Display(std::make_unique<Impl>(options, argc, argv)) {}

Display::Display(std::unique_ptr<Impl> impl)
    : World(worldOptions(impl->settings.display)), save(impl->saves), impl_(std::move(impl)) {
    internals().media = impl_->media.get();
}

Display::~Display() {
    if (frameNo() > 0) Impl::noteStart(); // by the game's own calls of step()
    internals().media = nullptr;
}

void Display::backgroundColor(Color color) {
    lgradient(Side::Bottom, color, color);
}

void Display::lgradient(Side towards, Color from, Color to) {
    if (towards == Side::Center) std::swap(from, to);
    impl_->painter.background().set(towards, from, to);
}

void Display::rgradient(Color center, Color corners) {
    impl_->painter.background().set(Side::Center, center, corners);
}

void Display::fullScreen() {
    impl_->settings.display.fullScreen = true;
    if (Window* window = impl_->window()) window->setFullScreen(true);
}

void Display::exitScreen() {
    impl_->settings.display.fullScreen = false;
    if (Window* window = impl_->window()) window->setFullScreen(false);
}

bool Display::isFullScreen() const {
    return impl_->window() ? impl_->window()->isFullScreen() : impl_->settings.display.fullScreen;
}

void Display::setTitle(std::string_view title) {
    std::string& kept = impl_->settings.display.title;
    if (kept == title) return;
    kept = title;
    if (Window* window = impl_->window()) window->setTitle(kept);
}

double Display::fps() const {
    return impl_->pacer.fps();
}

Renderer Display::renderer() const {
    return impl_->screen ? impl_->screen->renderer() : impl_->settings.display.renderer;
}

Point Display::imageSize(const Image& image) {
    return impl_->painter.images().size(image);
}

Picture Display::picture() try {
    const Bitmap bitmap = impl_->capture(*this);
    Picture result{bitmap.width, bitmap.height, std::vector<Color>(bitmap.pixels.size())};
    std::transform(bitmap.pixels.begin(), bitmap.pixels.end(), result.pixels.begin(), colorWithBytes);
    return result;
} catch (const Error& error) {
    report(std::string("cannot take a picture: ") + error.what());
    return {};
}

bool Display::screenshot(std::string_view path) try {
    writePng(impl_->capture(*this), std::string(path));
    return true;
} catch (const Error& error) {
    report("cannot save the screenshot " + inQuotes(path) + ": " + error.what());
    return false;
}

bool Display::flag(std::string_view name, std::string_view help) {
    const bool given = impl_->commandLine.flag(name, help);
    return impl_->tape.numberFlag(name, given ? std::optional(1) : std::nullopt).has_value();
}

int Display::option(std::string_view name, int fallback, int least, int most, std::string_view help) {
    const auto value = impl_->tape.numberFlag(name, impl_->commandLine.integer(name, least, most, help));
    return value && *value >= least && *value <= most ? *value : fallback;
}

std::string Display::option(std::string_view name, std::string_view fallback, std::string_view help) {
    const auto value = impl_->commandLine.text(name, "TEXT", help);
    impl_->tape.textFlag(name, value);
    return value.value_or(std::string(fallback));
}

std::vector<std::string> Display::args() {
    return impl_->commandLine.rest();
}

} // namespace limner
