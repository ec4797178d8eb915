#pragma once

#include "view.hpp"

#include <deque>
#include <optional>
#include <string>
#include <string_view>

namespace arena {

/// The first `count` characters of UTF-8 text.
std::string_view firstCharacters(std::string_view text, std::size_t count);

/// The lines in the corner, and the one that is being typed.
class Chat {
public:
    struct Line {
        std::string text;
        Color color;
        int age = 0; ///< Ticks.
    };

    /// Handles one tick's keys. Returns the line if Enter has finished it.
    std::optional<std::string> update(const Keyboard& keys);
    void add(std::string_view text, Color color = "#aebde0");
    void draw(Canvas& canvas) const;

    /// Null unless the player is typing.
    const std::string* draft() const { return draft_ ? &*draft_ : nullptr; }
    /// The lines as they are shown, with long ones wrapped.
    const std::deque<Line>& lines() const { return lines_; }

private:
    std::deque<Line> lines_;
    std::optional<std::string> draft_;
};

} // namespace arena
