#include "views.hpp"

#include <algorithm>

namespace brawler {

// The scene takes the added cameras with it when it ends.
Views::Views(Display& display, const Group<Fighter>& fighters, const Rect& level, bool splits)
    : fighters_(fighters), level_(level), panes_{{&display.camera, {}}} {
    display.camera.keepWithin(level);
    if (!splits) return;

    constexpr double border = 1;
    const int rows = fighters.count() > 2 ? 2 : 1;
    const Point size{display.width() / 2.0, 1.0 * display.height() / rows};
    for (int i = 0; i < 2 * rows; ++i) {
        if (i > 0) panes_.push_back({&display.addCamera(), {}});
        const int row = i / 2;
        panes_[i].camera->viewport =
            Rect{size.x * (i % 2) + border, size.y * row + border, size.x - 2 * border, size.y - 2 * border};
    }
    for (Fighter& fighter : fighters) panes_[fighter.seat].fighter = fighter;
}

void Views::update() {
    for (const auto& [camera, fighter] : panes_) {
        const Rect screen = camera->screen();
        const double widest = std::max(screen.width / level_.width, screen.height / level_.height);
        if (fighter)
            camera->follow(*fighter, true);
        else
            camera->frame(fighters_, {.margin = 80, .minZoom = widest, .maxZoom = 1.6, .smooth = true});
    }
}

void Views::shake(double ms, double distance) {
    for (const Pane& pane : panes_) pane.camera->shakeFor(ms, distance);
}

} // namespace brawler
