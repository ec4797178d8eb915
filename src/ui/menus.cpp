#include <limner/ui/menus.hpp>

#include "action_set.hpp"
#include "display_parts.hpp"
#include "gui.hpp"

#include <limner/display.hpp>
#include <limner/sound.hpp>

namespace limner::ui {
namespace {

constexpr std::string_view musicKey = "limner.volume.music";
constexpr std::string_view effectsKey = "limner.volume.effects";
constexpr std::string_view mutedKey = "limner.volume.muted";
constexpr const char* pausedTitle = "Paused";
constexpr const char* onlineTitle = "Menu"; // since the game goes on

/// Keeps a control in step with what the game or the player may change by other means.
template <class Control>
void show(const Box& box, std::size_t index, decltype(Control::value) value) {
    if (auto* control = index < box.count() ? dynamic_cast<Control*>(box.internals()[index].get()) : nullptr)
        control->value = value;
}

/// A handler that does nothing while a demo plays, since the settings are the viewer's.
template <class Change>
auto playersOwn(Display& display, Change change) {
    return [&display, change](auto value) {
        if (!display.parts().loop.saves.inSandbox()) change(value);
    };
}

} // namespace

SettingsMenu::SettingsMenu(Display& display, SoundManager* sounds, Actions* actions)
    : Menu(display, {.title = "Settings", .width = 460, .pauses = true, .closable = true, .open = false}),
      display_(display), sounds_(sounds) {
    button("Back", [this] { close(); });
    if (sounds) {
        sounds->setMusicVolume(display.save.number(musicKey, sounds->musicVolume()));
        sounds->setSFXVolume(display.save.number(effectsKey, sounds->sfxVolume()));
        slider("Music", sounds->musicVolume(), playersOwn(display, [&display, sounds](double volume) {
                   sounds->setMusicVolume(volume);
                   display.save.set(musicKey, volume);
               }));
        slider("Effects", sounds->sfxVolume(), playersOwn(display, [&display, sounds](double volume) {
                   sounds->setSFXVolume(volume);
                   display.save.set(effectsKey, volume);
               }));
    }
    fullScreenAt_ = count();
    toggle("Full screen", false,
           playersOwn(display, [&display](bool on) { on ? display.fullScreen() : display.exitScreen(); }));
    if (actions) addControls(*actions);
}

void SettingsMenu::addControls(Actions& actions, std::string_view heading) {
    Box& section = column();
    section.label(heading).height = 36;
    for (const std::string& action : actions.names()) section.binding(actions, action);
    section.button("Reset controls", [set = actions.internals()] { set->reset(); });
}

void SettingsMenu::prepare() {
    if (hidden) return;
    show<Toggle>(*this, fullScreenAt_, display_.isFullScreen());
    if (!sounds_) return;
    show<Slider>(*this, fullScreenAt_ - 2, sounds_->musicVolume());
    show<Slider>(*this, fullScreenAt_ - 1, sounds_->sfxVolume());
}

PauseMenu::PauseMenu(Display& display, SoundManager* sounds, Actions* actions)
    : Menu(display, {.title = pausedTitle, .width = 320, .pauses = true, .closable = true, .open = false}),
      settings(display, sounds, actions), corner_(display, {.anchor = Anchor::TopRight, .touchOnly = true}),
      sounds_(sounds) {
    corner_.button("II", [this] { open(); });
    button("Resume", [this] { close(); });
    soundAt_ = count();
    if (sounds) {
        if (display.save.flag(mutedKey)) sounds->mute();
        toggle("Sound", !sounds->muted(), playersOwn(display, [&display, sounds](bool on) {
                   on ? sounds->unmute() : sounds->mute();
                   display.save.set(mutedKey, !on);
               }));
    }
    button("Settings", [this] { settings.open(); });
}

bool PauseMenu::overhear(const InputEvent& input) {
    const auto* key = std::get_if<event::KeyChange>(&input);
    const auto* pad = std::get_if<event::PadChange>(&input);
    const bool isBlur = opensOnBlur && std::holds_alternative<event::FocusLost>(input) && !gui()->isOnline();
    if (!isBlur && !(key && key->key == Key::Escape) && !(pad && pad->button == PadButton::Start)) return false;
    open();
    return true;
}

void PauseMenu::prepare() {
    corner_.hidden = disabled;
    if (auto* heading = !hidden && count() > 0 ? dynamic_cast<Text*>(internals().front().get()) : nullptr)
        if (heading->text == pausedTitle || heading->text == onlineTitle)
            heading->text = gui()->isOnline() ? onlineTitle : pausedTitle;
    if (sounds_ && !hidden) show<Toggle>(*this, soundAt_, !sounds_->muted());
}

void PauseMenu::onDetach() {
    settings.destroy();
    corner_.destroy();
}

} // namespace limner::ui
