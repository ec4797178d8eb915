#pragma once

#include <limner/ui/panel.hpp>

#include <list>

namespace limner {
class Display;
class SoundManager;
} // namespace limner

namespace limner::ui {

/// A question with buttons, over everything else. The game stands still until it is answered.
class Dialog : public Menu {
public:
    explicit Dialog(World& world);

    /// Opens it. `onAnswer` is given the index of the button, or -1 if the player cancels or another question
    /// takes its place.
    /// In JavaScript, `await ask(message, buttons)`.
    void ask(std::string_view message, const std::vector<std::string>& buttons = {"OK"},
             const std::function<void(int)>& onAnswer = {});

private:
    std::function<void(int)> onAnswer_; // until it has been called
};

struct SpeechOptions {
    std::string speaker{};
    Image portrait{};
    std::vector<std::string> choices{}; ///< Answers, of which the player must choose one.
    bool markup = false;                ///< Whether tags such as [b] in the text are read.
};

/// What characters say, typed out at the foot of the screen. A press shows the rest of a speech, and the next goes on.
class DialogueBox : public Menu {
public:
    double speed = 45; ///< Characters a second.

    explicit DialogueBox(World& world);

    /// Adds a speech after those that are waiting. `onDone` is given the index of the choice, or 0 if there are none.
    /// In JavaScript, `await say(text, options)`.
    void say(std::string_view text, const SpeechOptions& options = {}, std::function<void(int)> onDone = {});

private:
    struct Speech {
        std::string text;
        SpeechOptions options;
        std::function<void(int)> onDone;
    };

    void draw(Skin& skin) override;
    void tick() override;
    bool obey(Command command) override;
    void follow(const Gesture& gesture) override;
    bool shades() const override { return false; }
    void begin();
    void finish(int choice);
    /// Null if the game has cleared it.
    Text* words() const;
    bool isTyping() const;

    std::list<Speech> speeches_;
    Text* words_ = nullptr;
    std::weak_ptr<bool> wordsAlive_;
    bool hasChoices_ = false;
    int ticks_ = 0; // since this speech began, or the last one ended
};

/// A ready-made menu of volumes, full screen and controls, all of which are saved. It starts closed, and applies the
/// saved volumes as it is made. Either pointer may be null, and in C++ `sounds` must outlive it.
class SettingsMenu : public Menu {
public:
    explicit SettingsMenu(Display& display, SoundManager* sounds = nullptr, Actions* actions = nullptr);

    /// Adds a row for each of a player's actions, and a button that resets them.
    void addControls(Actions& actions, std::string_view heading = "Controls");

private:
    void prepare() override;

    Display& display_;
    SoundManager* sounds_;
    std::size_t fullScreenAt_ = 0;
};

/// A ready-made menu that Escape, Start on a pad, or an on-screen button opens. Add more buttons as to any menu. Either
/// pointer may be null, and in C++ `sounds` must outlive it.
///
///     ui::PauseMenu pause(display, &sounds, &input);
///     pause.button("Quit", [&] { display.stop(); });
class PauseMenu : public Menu {
public:
    SettingsMenu settings;
    bool opensOnBlur = true; ///< Whether it opens when the window or the page loses the focus.

    explicit PauseMenu(Display& display, SoundManager* sounds = nullptr, Actions* actions = nullptr);

    /// For the engine's own use.
    bool isInUse() const override { return isAttached(); }

private:
    bool overhear(const InputEvent& input) override;
    void prepare() override;
    void onDetach() override;

    Panel corner_; // with the on-screen button
    SoundManager* sounds_;
    std::size_t soundAt_ = 0;
};

} // namespace limner::ui
