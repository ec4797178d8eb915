#include "chat.hpp"

#include <algorithm>
#include <utility>

namespace arena {
namespace {

constexpr std::size_t longestDraft = 256; // the longest chat line that a room accepts
constexpr std::size_t columns = 52;
constexpr std::size_t rows = 8;
constexpr int shownTicks = 720;

bool continuesCharacter(char byte) {
    return (byte & 0xC0) == 0x80;
}

std::string_view lastCharacters(std::string_view text, std::size_t count) {
    std::size_t start = text.size();
    while (start > 0 && count > 0)
        if (!continuesCharacter(text[--start])) --count;
    return text.substr(start);
}

} // namespace

std::string_view firstCharacters(std::string_view text, std::size_t count) {
    for (std::size_t end = 0; end < text.size(); ++end)
        if (!continuesCharacter(text[end]) && count-- == 0) return text.substr(0, end);
    return text;
}

std::optional<std::string> Chat::update(const Keyboard& keys) {
    for (Line& line : lines_) line.age = std::min(line.age + 1, shownTicks);

    std::string_view typed = keys.typed;
    if (!draft_) {
        if (!keys.pressed(Key::T)) return {};
        // Drops the T that opened the chat, and anything typed before it.
        const std::size_t opener = typed.find_first_of("tT");
        typed = opener == std::string_view::npos ? "" : typed.substr(opener + 1);
        draft_.emplace();
    }
    std::string& text = *draft_;
    text += typed;
    text.resize(firstCharacters(text, longestDraft).size());
    if (keys.repeated(Key::Backspace)) text.resize(text.size() - lastCharacters(text, 1).size());

    if (keys.pressed(Key::Escape)) draft_.reset();
    if (keys.pressed(Key::Enter)) return std::exchange(draft_, std::nullopt);
    return {};
}

void Chat::add(std::string_view text, Color color) {
    while (!text.empty()) {
        std::string_view row = firstCharacters(text, columns);
        const std::size_t space = row.rfind(' ');
        if (row.size() < text.size() && space != std::string_view::npos && space > row.size() / 2)
            row = row.substr(0, space + 1);
        lines_.push_back({std::string(row), color});
        if (lines_.size() > rows) lines_.pop_front();
        text.remove_prefix(row.size());
    }
}

void Chat::draw(Canvas& canvas) const {
    const TextStyle style{
        .font = "15px Arial", .baseline = Baseline::Middle, .background = "#0a0e19c8", .paddingX = 12, .paddingY = 4};
    double y = viewHeight - 58 - 23 * static_cast<double>(lines_.size());
    for (const Line& line : lines_) {
        canvas.alpha = draft_ ? 1 : std::min((shownTicks - line.age) / 40.0, 1.0);
        canvas.drawText(line.text, 20, y += 23, line.color, style);
    }
    canvas.alpha = 1;
    if (!draft_) return;

    canvas.fillRect(14, viewHeight - 42, 450, 28, "#0a0e19e8");
    canvas.strokeRect(14, viewHeight - 42, 450, 28, "#3fd0ff");
    const std::string shown =
        draft_->empty() ? "Say something, or /name NAME" : std::string(lastCharacters(*draft_, columns)) + "_";
    canvas.drawText(shown, 22, viewHeight - 28, draft_->empty() ? "#6f7c9c" : "white",
                    {.font = style.font, .baseline = Baseline::Middle});
}

} // namespace arena
