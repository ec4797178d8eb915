#include "hud.hpp"

using namespace limner;

namespace explorer {

namespace {

// The maps' roofs and treetops are in layer 1.
constexpr std::int16_t hudLayer = 2;

constexpr Color ink(35, 26, 46);
constexpr Color cream(250, 236, 200);
constexpr Color gold(249, 210, 78);

/// The font's pixels are the game's at a `size` of 1.
Font font(int size) {
    return {10.0 * size, "glimmer.ttf"};
}

void drawCentered(Canvas& canvas, std::string_view words, Point at, Color color, int size = 1) {
    const TextStyle style{.font = font(size), .align = Align::Center, .baseline = Baseline::Alphabetic};
    canvas.drawText(words, at.x, at.y + size, ink, style);
    canvas.drawText(words, at.x, at.y, color, style);
}

void drawPanel(Canvas& canvas, const Rect& box) {
    canvas.fillRect(box.x, box.y, box.width, box.height, ink.withAlpha(0.85));
    canvas.strokeRect(box.x + 1.5, box.y + 1.5, box.width - 3, box.height - 3, "#b8834c");
}

} // namespace

Hud::Hud(World& world, const Art& art)
    : world_(world), art_(art), notice_("", {.font = font(1),
                                             .color = cream,
                                             .x = world.width() / 2.0,
                                             .y = 13,
                                             .align = Align::Center,
                                             .baseline = Baseline::Middle,
                                             .background = ink.withAlpha(0.85),
                                             .paddingX = 14,
                                             .paddingY = 6}),
      curtain_(world.width(), world.height(), "#120e20") {
    for (Component* each : std::initializer_list<Component*>{&notice_, &curtain_}) {
        world.add(*each);
        each->stayFixed = true;
        each->layer = hudLayer;
        each->alpha = 0;
    }

    ui::Theme& theme = ui::theme(world);
    theme.scale = 0.5; // so the fonts are twice their size
    theme.font = font(2);
    theme.titleFont = font(4);
    theme.text = cream;
    theme.accent = gold;
    theme.panel = ink;
    theme.control = "#5a3f48";
    theme.radius = 0;
}

void Hud::drawStatus(int health, Gems found) {
    Canvas& canvas = overlay();
    // On a touch screen the pause button has the right corner.
    const Point gems = world_.device() == Device::Touch ? Point{4, 25} : Point{world_.width() - 76.0, 4};
    drawPanel(canvas, {4, 4, 72, 19});
    drawPanel(canvas, {gems.x, gems.y, 72, 19});
    for (int i = 0; i < Hero::maxHealth; ++i)
        canvas.drawImage(i < health ? art_.heart : art_.lostHeart, 10 + 12 * i, 8);
    for (int i = 0; i < gemCount; ++i)
        canvas.drawImage(art_.gem(i), gems.x + 6 + 12 * i, gems.y + 4, found[i] ? Color::white() : Color(85, 80, 110));
}

void Hud::drawSpeech(std::string_view words) {
    drawWords(words, world_.device() == Device::Touch ? 48 : world_.height() - 44); // clear of the player's thumbs
}

void Hud::drawWords(std::string_view words, double top) {
    Canvas& canvas = overlay();
    const Rect box{42, top, world_.width() - 84.0, 38};
    drawPanel(canvas, box);
    drawCentered(canvas, words, {box.center().x, box.y + 16}, cream);
}

void Hud::drawCard(std::string_view headline, std::string_view detail) {
    Canvas& canvas = overlay();
    const double middle = world_.width() / 2.0;
    canvas.fillRect(0, 0, world_.width(), 48, ink.withAlpha(0.7));
    drawCentered(canvas, headline, {middle, 37}, gold, 4);
    drawWords(detail, world_.height() - 44);
}

void Hud::announce(std::string_view words) {
    notice_.setText(words);
    notice_.alpha = 1;
    world_.tween(notice_, &Component::alpha, 3000, 0, {.ease = Ease::In});
}

void Hud::fade(std::function<void()> change) {
    const auto whenBlack = [this, change = std::move(change)](Component&) {
        change();
        world_.tween(curtain_, &Component::alpha, 350, 0, {.ease = Ease::Linear});
    };
    world_.tween(curtain_, &Component::alpha, 250, 1, {.ease = Ease::Linear, .onDone = whenBlack});
}

Canvas& Hud::overlay() {
    world_.canvas.fixed = true;
    world_.canvas.layer = hudLayer;
    return world_.canvas;
}

} // namespace explorer
