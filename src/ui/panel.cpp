#include <limner/ui/panel.hpp>

#include "gui.hpp"
#include "saturated.hpp"

#include <limner/report.hpp>
#include <limner/world.hpp>

namespace limner::ui {

Panel::Panel(World& world, const PanelOptions& options)
    : anchor(options.anchor), offset(options.offset), framed(options.framed), touchOnly(options.touchOnly) {
    width = options.width;
    horizontal = options.horizontal;
    gui_ = Gui::of(world);
    gui()->attach(*this);
}

Panel::~Panel() {
    destroy();
}

void Panel::destroy() {
    if (gui()) gui()->detach(*this);
}

void Panel::open() {
    if (!isAttached_) return report("open() did nothing: the panel was destroyed, or its scene has been left");
    if (hidden) focus_ = nullptr;
    hidden = false;
    if (gui()) gui()->raise(*this);
}

void Panel::close() {
    hidden = true;
}

bool Panel::isOpen() const {
    return !hidden && isAttached_ && gui();
}

bool Panel::overhear(const InputEvent& /*input*/) {
    return false;
}

Point Panel::measure(Skin& skin, double room) {
    setPadding(framed ? limited(skin.theme().padding, 0, 1e4) : 0);
    return Box::measure(skin, room);
}

void Panel::draw(Skin& skin) {
    if (framed) skin.drawFrame(bounds());
    Box::draw(skin);
}

Menu::Menu(World& world, const MenuOptions& options)
    : Panel(world, {options.anchor, options.offset, options.width, false, options.framed}), pauses(options.pauses),
      closable(options.closable) {
    hidden = !options.open;
    if (!options.title.empty()) title(options.title);
}

void Menu::draw(Skin& skin) {
    const World& world = gui()->world();
    const double scale = gui()->scale();
    if (shades()) skin.canvas().fillRect(0, 0, world.width() / scale, world.height() / scale, skin.theme().shade);
    Panel::draw(skin);
}

bool Menu::obey(Command command) {
    if (command != Command::Cancel) return Panel::obey(command);
    if (closable) close();
    if (closable || onCancel) gui()->notify(gui()->theme.onAccept, onCancel);
    return true;
}

} // namespace limner::ui
