#include "map_viewer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

namespace limner {

MapViewer::MapViewer(Display& display, const TileMap& map)
    : display_(display), map_(map), status_("", {.font = "15px sans-serif",
                                                 .color = "white",
                                                 .x = 12,
                                                 .y = display.height() - 8.0,
                                                 .baseline = Baseline::Bottom,
                                                 .background = "#000a",
                                                 .paddingX = 16,
                                                 .paddingY = 8}) {
    display.backgroundColor(map.background.value_or("#33363d"));
    status_.stayFixed = true;
    display.add(status_);
    showAll();
}

void MapViewer::showAll() {
    const Rect all = map_.bounds();
    const double fit = std::min(display_.width() / all.width, display_.height() / all.height);
    Camera& camera = display_.camera;
    camera.setZoom(std::clamp(fit >= 1 ? std::floor(fit) : fit, 1e-5, 4.0));
    camera.centerOn(all.center());
}

void MapViewer::zoomAbout(Point screen, double zoom) {
    Camera& camera = display_.camera;
    camera.zoomTo(std::clamp(zoom, 1e-5, 64.0), camera.toWorld(screen));
}

void MapViewer::update() {
    Camera& camera = display_.camera;
    const Keyboard& keys = display_.keys;
    const Mouse& mouse = display_.mouse;
    const Point middle{display_.width() / 2.0, display_.height() / 2.0};
    const auto held = [&](Key one, Key other) { return keys[one] || keys[other] ? 12.0 : 0.0; };
    const auto typed = [&](const char* any) { return keys.typed.find_first_of(any) != std::string::npos; };

    Point pan{held(Key::Right, Key::D) - held(Key::Left, Key::A), held(Key::Down, Key::S) - held(Key::Up, Key::W)};
    if (mouse.down && !mouse.pressed(MouseButton::Left)) pan = pan + lastPointer_ - mouse.screen;
    lastPointer_ = mouse.screen;
    camera.x += pan.x / camera.zoom();
    camera.y += pan.y / camera.zoom();

    constexpr double notch = 1.25;
    if (mouse.wheel != 0) zoomAbout(mouse.screen, camera.zoom() * std::pow(notch, mouse.wheel));
    if (typed("+=")) zoomAbout(middle, camera.zoom() * notch);
    if (typed("-")) zoomAbout(middle, camera.zoom() / notch);
    if (typed("1")) zoomAbout(middle, 1);
    if (typed("0")) showAll();
    if (keys.pressed(Key::Escape)) display_.stop();

    const auto [tx, ty] = map_.cellAt({mouse.x, mouse.y});
    std::array<char, 200> text{};
    std::snprintf(text.data(), text.size(),
                  "Cell %d, %d   Tile %u   Zoom %.4g%%   ·   Drag or arrows pan, the wheel or + and - zoom, 0 shows "
                  "all, 1 is 100%%",
                  tx, ty, map_.idAt(tx, ty), camera.zoom() * 100);
    status_.setText(text.data());
}

} // namespace limner
