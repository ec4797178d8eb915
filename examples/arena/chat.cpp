#include "chat.hpp"

#include <algorithm>

namespace arena {
namespace {

constexpr int longestDraft = 256; // the longest chat line that a room accepts
constexpr std::size_t mostLines = 6;
constexpr int shownTicks = 720;

} // namespace

Chat::Chat(World& world, const std::function<void(std::string_view)>& say)
    : world_(world), panel_(world, {.offset = {0, 64}, .width = 300}),
      field_(panel_.textField("Chat, or /name NAME", say)), log_(panel_.list(124)) {
    field_.maxLength = longestDraft;
    field_.hidden = true;
    log_.gap = 2;
}

void Chat::open() {
    field_.hidden = false;
    field_.edit();
}

void Chat::add(std::string_view text, Color color) {
    ui::Text& label = log_.label(text);
    label.font = "15px Arial";
    label.color = color;
    lines_.push_back({&label});
    if (lines_.size() > mostLines) {
        log_.remove(*lines_.front().label);
        lines_.pop_front();
    }
    log_.scrollToEnd();
}

void Chat::update() {
    if (!field_.editing()) field_.text.clear();
    field_.hidden = !field_.editing() && world_.device() != Device::Touch; // a finger has no key to open it with
    for (Line& line : lines_) {
        line.age = std::min(line.age + 1, shownTicks);
        line.label->hidden = line.age == shownTicks && !field_.editing();
    }
}

} // namespace arena
