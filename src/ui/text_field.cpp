#include "characters.hpp"
#include "gui.hpp"
#include "world_state.hpp"

#include <algorithm>
#include <cmath>

namespace limner::ui {
namespace {

constexpr int longestText = 10'000; // characters, whatever `maxLength` says

bool continuesCodePoint(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

/// How many bytes a UTF-8 sequence has, given its first. 0 if none starts so.
std::size_t lengthOf(char first) {
    const int ones = __builtin_clz(~(static_cast<unsigned>(static_cast<unsigned char>(first)) << 24));
    if (ones == 0) return 1;
    return ones >= 2 && ones <= 4 ? ones : 0;
}

int charactersIn(std::string_view text) {
    int count = 0;
    for (std::size_t at = 0; at < text.size(); at = nextCharacter(text, at)) ++count;
    return count;
}

} // namespace

void TextField::edit() {
    if (!gui() || editing()) return;
    focus();
    gui()->capture(this);
    moveCaret(text.size(), false);
}

bool TextField::editing() const {
    return gui() && gui()->captor() == this;
}

Point TextField::measure(Skin& skin, double /*room*/) {
    return {260, skin.theme().controlHeight};
}

void TextField::draw(Skin& skin) {
    mendSelection();
    const Theme& theme = skin.theme();
    const Rect inner = shrunk(bounds(), Skin::inset, 8);
    const auto offsetOf = [&](std::size_t at) { return skin.widthOf(std::string_view(text).substr(0, at)); };
    const double caret = editing() ? offsetOf(caret_) : 0;
    scroll_ = std::min(scroll_, std::max(offsetOf(text.size()) - inner.width, 0.0));
    scroll_ = std::max(std::min(scroll_, caret), caret - inner.width);
    const double start = inner.x - scroll_;

    skin.drawFace(*this);
    skin.fillRound(shrunk(bounds(), 3, 3), theme.radius - 3, skin.groove());
    Canvas& canvas = skin.canvas();
    canvas.save();
    canvas.clipRect(inner.x - 2, bounds().y, inner.width + 4, bounds().height);
    if (editing() && anchor_ != caret_) {
        const double anchor = offsetOf(anchor_);
        canvas.fillRect(start + std::min(anchor, caret), inner.y, std::abs(anchor - caret), inner.height,
                        theme.accent.withAlpha(0.35));
    }
    skin.drawLabel(text.empty() ? placeholder : text, {start, inner.y, 0, inner.height}, Align::Left,
                   text.empty() ? theme.text.withAlpha(0.45) : theme.text);
    const int period = gui()->world().internals().tickRate;
    blink_ = (blink_ + 1) % period;
    if (editing() && 2 * blink_ <= period) canvas.fillRect(start + caret - 1, inner.y, 2, inner.height, theme.accent);
    canvas.restore();
    if (editing()) gui()->world().internals().requests.textField = box();
}

bool TextField::obey(Command command) {
    if (editing())
        spell(command);
    else if (command == Command::Accept)
        edit();
    else
        return false;
    return true;
}

void TextField::follow(const Gesture& gesture) {
    if (gesture.phase != Gesture::Phase::Press && gesture.phase != Gesture::Phase::Drag) return;
    // A phone opens its keyboard only as the finger lifts, so the field must want it by then.
    gui()->capture(this);
    const Skin skin(*gui());
    const double wanted = gesture.at.x - bounds().x - Skin::inset + scroll_;
    const auto offsetOf = [&](std::size_t at) { return skin.widthOf(std::string_view(text).substr(0, at)); };
    std::size_t at = 0;
    while (at < text.size() && offsetOf(at) + offsetOf(nextCharacter(text, at)) < 2 * wanted)
        at = nextCharacter(text, at);
    moveCaret(at, gesture.phase == Gesture::Phase::Drag);
}

bool TextField::intercept(const InputEvent& input) {
    mendSelection();
    if (const auto* typed = std::get_if<event::Typed>(&input)) {
        type(typed->byte);
        return true;
    }
    const auto* change = std::get_if<event::KeyChange>(&input);
    if (!change) return false;
    // These end the typing, and then move the focus as usual.
    if (change->key == Key::Tab || ((change->key == Key::Up || change->key == Key::Down) && gui()->topMenu())) {
        gui()->capture(nullptr);
        return false;
    }
    press(change->key);
    return true;
}

void TextField::press(Key key) {
    const bool selects = gui()->isDown(Key::Shift);
    const bool isShortcut = (gui()->isDown(Key::Control) && !gui()->isDown(Key::Alt)) || gui()->isDown(Key::Meta);
    const auto [first, last] = std::minmax({anchor_, caret_});
    const bool collapses = first != last && !selects;
    if (isShortcut && (key == Key::C || key == Key::X) && first != last) {
        gui()->world().internals().requests.copied = text.substr(first, last - first);
        if (key == Key::X) replace("");
    } else if (isShortcut && key == Key::A) {
        anchor_ = 0;
        moveCaret(text.size(), true);
    } else if (key == Key::Backspace || key == Key::Delete) {
        if (first == last)
            moveCaret(key == Key::Delete ? nextCharacter(text, last) : previousCharacter(text, first), true);
        replace("");
    } else if (key == Key::Left) {
        moveCaret(collapses ? first : previousCharacter(text, caret_), selects);
    } else if (key == Key::Right) {
        moveCaret(collapses ? last : nextCharacter(text, caret_), selects);
    } else if (key == Key::Home || key == Key::End) {
        moveCaret(key == Key::Home ? 0 : text.size(), selects);
    } else if (key == Key::Enter && !gui()->isRepeat()) {
        submit();
    } else if (key == Key::Escape) {
        gui()->capture(nullptr);
    }
}

/// As on an arcade machine: up and down turn the last letter, right adds one, and left removes one.
void TextField::spell(Command command) {
    constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";
    if (command == Command::Accept) return submit();
    if (command == Command::Cancel) return gui()->capture(nullptr);
    caret_ = text.size();
    anchor_ = command == Command::Right ? caret_ : previousCharacter(text, caret_);
    if (command == Command::Left) return replace("");
    const std::size_t now = anchor_ == caret_ ? std::string_view::npos : letters.find(text.back());
    const std::size_t step = command == Command::Down ? 1 : letters.size() - 1;
    replace(letters.substr(now == std::string_view::npos ? 0 : (now + step) % letters.size(), 1));
}

void TextField::type(char byte) {
    if (byte == '\b') { // an input method takes back a code point that it gave
        if (refused_ > 0) return void(--refused_);
        if (anchor_ == caret_ && anchor_ > 0) --anchor_;
        while (anchor_ > 0 && anchor_ < text.size() && continuesCodePoint(text[anchor_])) --anchor_;
        return replace("");
    }
    if (!continuesCodePoint(byte)) partial_.clear();
    if (partial_.empty() && lengthOf(byte) == 0) return;
    partial_ += byte == '\n' || byte == '\t' ? ' ' : byte;
    if (partial_.size() < lengthOf(partial_.front())) return;
    const std::string codePoint = std::exchange(partial_, {});
    if (static_cast<unsigned char>(codePoint.front()) >= ' ' && codePoint.front() != '\x7f') replace(codePoint);
}

void TextField::replace(std::string_view with) {
    const auto [first, last] = std::minmax({anchor_, caret_});
    const int most = std::min(maxLength, longestText);
    constexpr std::size_t longestCharacter = 64; // in bytes, or marks could be piled on one letter without end
    if (first == last && refused_ > 0 && !with.empty()) return void(++refused_);
    std::string changed = std::string(text).replace(first, last - first, with);
    if (!with.empty() && (charactersIn(changed) > most || changed.size() > longestCharacter * most))
        return void(++refused_);
    moveCaret(first + with.size(), false);
    if (changed == text) return;
    text = std::move(changed);
    gui()->notify({}, onChange, text);
}

void TextField::moveCaret(std::size_t to, bool selects) {
    caret_ = to;
    if (!selects) anchor_ = to;
    blink_ = refused_ = 0;
}

void TextField::mendSelection() {
    for (std::size_t* at : {&caret_, &anchor_}) {
        if (*at > text.size()) refused_ = 0;
        *at = std::min(*at, text.size());
        while (*at < text.size() && continuesCodePoint(text[*at])) ++*at;
    }
}

void TextField::submit() {
    gui()->capture(nullptr);
    gui()->notify(gui()->theme.onAccept, onSubmit, text);
}

} // namespace limner::ui
