#include <limner/actions.hpp>

#include "action_set.hpp"
#include "strings.hpp"

#include <limner/report.hpp>
#include <limner/trig.hpp>

namespace limner {
namespace {

std::optional<Control> controlNamed(std::string_view name) {
    const std::optional<Control> control = Control::named(name);
    if (!control)
        report("there is no control named " + inQuotes(name) +
               R"(; expected one such as "space", "w", "digit1", "mouse.left", "pad.a" or "pad.leftStick.up")");
    return control;
}

} // namespace

Actions::Actions(Display& display, const ActionOptions& options)
    : set_(std::make_shared<ActionSet>(display, options)) {}

Actions::~Actions() = default;

void Actions::bind(std::string_view name, const std::vector<std::string>& controls) {
    std::vector<Control> usual;
    for (const std::string& each : controls)
        if (const auto control = controlNamed(each)) usual.push_back(*control);
    set_->bind(name, std::move(usual));
}

void Actions::bindMovement() {
    bind("up", {"up", "w", "pad.leftStick.up", "pad.up"});
    bind("down", {"down", "s", "pad.leftStick.down", "pad.down"});
    bind("left", {"left", "a", "pad.leftStick.left", "pad.left"});
    bind("right", {"right", "d", "pad.leftStick.right", "pad.right"});
}

// clang-format off
bool Actions::held(std::string_view name) const { return set_->at(name).held; }
bool Actions::pressed(std::string_view name) const { return set_->at(name).pressed; }
bool Actions::released(std::string_view name) const { return set_->at(name).released; }
bool Actions::repeated(std::string_view name) const { return set_->at(name).repeated; }
double Actions::strength(std::string_view name) const { return set_->at(name).strength; }
void Actions::hold(std::string_view name, double withStrength) { set_->hold(name, withStrength); }
void Actions::reset() { set_->reset(); }
void Actions::rumble(double withStrength, double ms) { set_->rumble(withStrength, ms); }
// clang-format on

double Actions::axis(std::string_view negative, std::string_view positive) const {
    return strength(positive) - strength(negative);
}

Point Actions::direction(std::string_view left, std::string_view right, std::string_view up,
                         std::string_view down) const {
    const Point both{axis(left, right), axis(up, down)};
    const double length = trig::length(both);
    return length > 1 ? both * (1 / length) : both;
}

void Actions::rebind(std::string_view name, std::string_view control) {
    if (const auto found = controlNamed(control)) set_->rebind(name, *found);
}

std::vector<std::string> Actions::names() const {
    std::vector<std::string> all;
    for (const auto& [name, action] : set_->all()) all.push_back(name);
    return all;
}

std::vector<std::string> Actions::controls(std::string_view name) const {
    std::vector<std::string> all;
    for (const Control& control : set_->at(name).controls) all.push_back(control.name());
    return all;
}

std::string Actions::label(std::string_view name, std::optional<Device> device) const {
    const Device used = device.value_or(set_->display() ? set_->display()->device() : Device::Keyboard);
    const std::string_view own = set_->label(name, used);
    return used == Device::Touch ? inWords(name) : std::string(own); // as on its on-screen button
}

} // namespace limner
