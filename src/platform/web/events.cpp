#include "web/host.hpp"
#include "web/input.hpp"
#include "window.hpp"

#include <array>

namespace limner {
namespace host {

LIMNER_IMPORT(readGamepads) void readGamepads();
/// Takes the oldest event from js/page/events.ts, as inputFrom()'s five arguments. False if there is none.
LIMNER_IMPORT(takeEvent) bool takeEvent(double* numbers);

} // namespace host

struct Events::Impl {
    bool heard; // without a window, as on the desktop, there is no input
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

} // namespace limner
