#include "web/host.hpp"
#include "web/input.hpp"
#include "window.hpp"

#include <array>
#include <utility>

namespace limner {
namespace host {

LIMNER_IMPORT(readGamepads) void readGamepads();
/// Takes the oldest event from js/page/events.ts, as inputFrom()'s five arguments. False if there is none.
LIMNER_IMPORT(takeEvent) bool takeEvent(double* numbers);

// These three are in js/host.
LIMNER_IMPORT(rumblePad) void rumblePad(int pad, double strength, double ms);
LIMNER_IMPORT(copyText) void copyText(const char* text, std::size_t size);
/// Null ends the typing.
LIMNER_IMPORT(setTextField) void setTextField(const PixelRect* field);

} // namespace host

struct Events::Impl {
    bool heard; // without a window, as on the desktop, there is no input
    std::optional<PixelRect> textField{};
};

Events::Events(Window* window) : impl_(new Impl{window != nullptr}) {}

Events::~Events() = default;

bool Events::poll(const std::function<void(InputEvent)>& receive) {
    host::readGamepads();
    for (std::array<double, 5> numbers{}; host::takeEvent(numbers.data());) {
        const auto [kind, which, down, x, y] = numbers;
        if (impl_->heard) receive(inputFrom(static_cast<int>(kind), static_cast<int>(which), down != 0, x, y));
    }
    return true;
}

void Events::rumble(int pad, double strength, double ms) {
    if (impl_->heard) host::rumblePad(pad, strength, ms);
}

void Events::copy(const std::string& text) {
    if (impl_->heard) host::copyText(text.data(), text.size());
}

// A page's input method composes only in a text box.
void Events::setTextInput(const std::optional<PixelRect>& field, bool /*keysAreButtons*/) {
    if (impl_->heard && std::exchange(impl_->textField, field) != field) host::setTextField(field ? &*field : nullptr);
}

} // namespace limner
