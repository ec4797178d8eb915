#include "gui.hpp"

#include <limner/trig.hpp>
#include <limner/ui/menus.hpp>
#include <limner/world.hpp>

#include <algorithm>

namespace limner::ui {

Dialog::Dialog(World& world) : Menu(world, {.width = 460, .pauses = true, .closable = true, .open = false}) {}

void Dialog::ask(std::string_view message, const std::vector<std::string>& buttons,
                 const std::function<void(int)>& onAnswer) {
    const auto earlier = std::exchange(onAnswer_, onAnswer);
    if (earlier && gui()) gui()->later([earlier] { earlier(-1); });
    const auto answerWith = [this](int index) {
        return [this, index] {
            close();
            if (const auto handler = std::exchange(onAnswer_, {})) handler(index);
        };
    };
    clear();
    gap = 20;
    label(message).align = Align::Center;
    Box& answers = buttons.size() > 3 ? column() : row();
    for (std::size_t i = 0; i < buttons.size(); ++i)
        answers.button(buttons[i], answerWith(static_cast<int>(i))).grow = true;
    onCancel = answerWith(-1);
    open();
}

DialogueBox::DialogueBox(World& world)
    : Menu(world, {.anchor = Anchor::Bottom, .width = 760, .pauses = true, .open = false}) {}

void DialogueBox::say(std::string_view text, const SpeechOptions& options, std::function<void(int)> onDone) {
    if (hidden) speeches_.clear(); // the game has closed it on them
    speeches_.push_back({std::string(text), options, std::move(onDone)});
    if (speeches_.size() == 1) begin();
}

void DialogueBox::begin() {
    const Speech& speech = speeches_.front();
    clear();
    Box& all = row();
    all.gap = 20;
    all.placing = Placing::Start;
    if (speech.options.portrait) all.icon(speech.options.portrait, 96, 96);
    Box& rest = all.column();
    rest.grow = true;
    if (!speech.options.speaker.empty() && gui()) rest.label(speech.options.speaker).color = gui()->theme.accent;
    words_ = &rest.label(speech.text);
    words_->markup = speech.options.markup;
    words_->reveal_ = 0;
    wordsAlive_ = words_->lifetime_ = std::make_shared<bool>();
    hasChoices_ = false;
    ticks_ = 0;
    open();
}

Text* DialogueBox::words() const {
    return wordsAlive_.expired() ? nullptr : words_;
}

bool DialogueBox::isTyping() const {
    return words() && (ticks_ == 0 || words_->reveal_ < words_->characters_);
}

void DialogueBox::tick() {
    Menu::tick();
    ++ticks_;
    // It lingers, so that neither it nor the game flickers between two speeches that a script gives one by one.
    if (speeches_.empty()) return ticks_ > 1 ? close() : void();
    if (words()) words_->reveal_ += speed > 0 ? speed * gui()->world().deltaTime() : words_->characters_;

    const std::vector<std::string>& choices = speeches_.front().options.choices;
    if (ticks_ == 1 || isTyping() || choices.empty() || std::exchange(hasChoices_, true)) return;
    Box& answers = choices.size() > 3 ? column() : row();
    for (std::size_t i = 0; i < choices.size(); ++i)
        answers.button(choices[i], [this, i] { finish(static_cast<int>(i)); }).grow = true;
}

bool DialogueBox::obey(Command command) {
    if (command < Command::Accept) return Menu::obey(command);
    if (speeches_.empty()) return true;
    if (isTyping())
        words_->reveal_ = std::numeric_limits<double>::infinity();
    else if (speeches_.front().options.choices.empty())
        gui()->notify(gui()->theme.onMove, std::function<void()>([this] { finish(0); }));
    return true;
}

/// A press anywhere goes on.
void DialogueBox::follow(const Gesture& gesture) {
    if (gesture.phase == Gesture::Phase::Release) obey(Command::Accept);
}

void DialogueBox::finish(int choice) {
    if (speeches_.empty()) return;
    const auto onDone = std::move(speeches_.front().onDone);
    speeches_.pop_front();
    ticks_ = 0;
    if (!speeches_.empty()) begin();
    if (onDone) onDone(choice);
}

void DialogueBox::draw(Skin& skin) {
    Menu::draw(skin);
    if (isTyping() || speeches_.empty() || !speeches_.front().options.choices.empty()) return;
    const double bob = 2 * trig::sin(ticks_ * gui()->world().deltaTime() * 6);
    skin.drawArrow({bounds().right() - 20, bounds().bottom() - 16 + bob}, {0, 1}, skin.theme().accent);
}

} // namespace limner::ui
